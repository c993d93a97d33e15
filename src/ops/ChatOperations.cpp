#include "ops/ChatOperations.h"

#include "base/Random.h"
#include "hub/ClosedChat.h"
#include "hub/Hub.h"
#include "model/json/Json.h"

#include <QTimer>

namespace cr::ops {
namespace {

using enum Effect;
using What = decltype(Command::what);

void submit(Hub &hub, const Call &call, const QString &chatId, const What &what, const Reply &reply)
{
    const Command command{.id = call.id.isEmpty() ? randomToken(12) : call.id,
                          .actor = call.actor,
                          .chatId = chatId,
                          .what = what,
                          .windowId = call.windowId(),
                          .writtenAt = call.writtenAt};
    const Result<> taken =
        hub.outbox.submit(command, call.connection, reply, call.wantsUpdates ? reply : Reply());
    if (!taken)
        reply(taken);
}

Result<QList<Image>> imagesIn(const Call &call)
{
    QList<Image> images = call.images;
    for (const QJsonValue image : call.arguments["images"].toArray()) {
        const auto bytes = QByteArray::fromBase64Encoding(image["data"].toString().toLatin1(),
                                                          QByteArray::AbortOnBase64DecodingErrors);
        if (!bytes || bytes.decoded.isEmpty())
            return Error{code::badRequest, R"(In "images", "data" must be the picture in base64.)"};
        images.append(
            {image["name"].toString("image").left(128), image["mimeType"].toString(), bytes.decoded});
    }
    return images;
}

void addPrompts(Table &table, Hub &hub)
{
    const Parameter images{
        .name = "images",
        .isRequired = false,
        .type = Parameter::Type::Record,
        .maxItems = 8,
        .fields = {maybe(text("name")), text("data"),
                   choice("mimeType", {"image/png", "image/jpeg", "image/gif", "image/webp"})}};
    const auto send = [&hub](const Call &call, const Reply &reply) {
        if (const auto read = imagesIn(call))
            submit(hub, call, call.chatId(), SendPrompt{call.text("text"), *read, call.text("selectorPath")},
                   reply);
        else
            reply(read.error());
    };
    table.add({"command:send_message", users, ChatCommand, {chatId(), text("text"), images}}, send);
    table.add({"command:edit_queued",
               users,
               ChatCommand,
               {chatId(), reference("selectorPath"), text("text"), images}},
              send);
    table.add({"command:discard",
               users,
               ChatCommand,
               {chatId(), text("promptId")},
               {},
               Operation::Exception::WorksWhilePaused},
              [&hub](const Call &call, const Reply &reply) {
                  submit(hub, call, call.chatId(), DiscardPrompt{call.text("promptId")}, reply);
              });
}

/// For a notification's buttons, which have no socket: any outcome is a success that holds the result.
void answerOverHttp(Hub &hub, const Call &call, const Reply &reply)
{
    if (call.id.isEmpty()) {
        reply(Error{code::badRequest, R"(Send a "commandId".)"});
        return;
    }
    const auto once = [reply = std::make_shared<Reply>(reply), id = call.id](const Response &response) {
        if (*reply)
            std::exchange(*reply, {})(resultToJson(id, response));
    };
    // Before the connection would be closed as idle.
    QTimer::singleShot(std::chrono::seconds(45), &hub.outbox, [once] {
        once(Error{code::notConfirmed, "Cursor has not reacted. Check the chat before you try again."});
    });
    const auto intent = call.text("type") == "approve" ? Answer::Intent::Approve : Answer::Intent::Reject;
    submit(hub, call, {}, Answer{call.text("selectorPath"), intent}, once);
}

void addAnswers(Table &table, Hub &hub)
{
    const auto addAnswer = [&](const QString &name, Answer::Intent intent, const Parameters &more = {}) {
        Parameters parameters{chatId(), text("selectorPath"), maybe(reference("approvalId"))};
        parameters.insert(parameters.end(), more.begin(), more.end());
        table.add(
            {name, users, ChatCommand, parameters}, [&hub, intent](const Call &call, const Reply &reply) {
                // A handle names its own chat, so the one that is shown does not count.
                submit(hub, call, call.text("chatId"),
                       Answer{call.text("selectorPath"), intent, call.text("approvalId"), call.text("text")},
                       reply);
            });
    };
    addAnswer("command:approve", Answer::Intent::Approve);
    addAnswer("command:reject", Answer::Intent::Reject);
    addAnswer("command:click_action", Answer::Intent::Any);
    addAnswer("command:answer_question", Answer::Intent::Any, {maybe(text("text"))});
    table.add({"command:approve_all", devices, ChatCommand, {chatId()}}, [&hub](const Call &call,
                                                                                const Reply &reply) {
        submit(hub, call, call.chatId(), ApproveAll{call.viewer->shownApprovals(call.chatId())}, reply);
    });
    table.add({"POST /api/answer",
               devices,
               ChatCommand,
               {choice("type", {"approve", "reject"}), text("selectorPath")}},
              std::bind_front(answerOverHttp, std::ref(hub)));
}

/// The part of the chat that a control fills in. Null for the others.
QJsonValue filledInBy(ChatControl::Kind kind, const Chat *chat)
{
    if (chat && kind == ChatControl::Kind::ListModes)
        return modeToJson(chat->mode);
    if (chat && kind == ChatControl::Kind::ListModels)
        return modelToJson(chat->model);
    return chat && kind == ChatControl::Kind::ListJobs ? toJson(chat->background) : QJsonValue();
}

Reply thenFollowWindow(const Call &call, const Reply &reply)
{
    return [viewer = call.viewer, reply](const Response &response) {
        if (response.ok && viewer)
            viewer->followWindow();
        reply(response);
    };
}

void addControls(Table &table, Hub &hub)
{
    using enum ChatControl::Kind;
    const auto addControl = [&](const QString &name, ChatControl::Kind kind, Parameters parameters = {}) {
        parameters.push_back(chatId());
        table.add({name, users, ChatCommand, parameters}, [&hub, kind](const Call &call, const Reply &reply) {
            // Each control declares at most one of these.
            const QString chosen =
                call.text("modeId") + call.text("modelId") + call.text("label") + call.text("lastMessageId");
            submit(hub, call, call.chatId(), ChatControl{kind, chosen, call.text("planId"), call.flag("on")},
                   [&hub, kind, chatId = call.chatId(), reply](Response response) {
                       if (response.ok)
                           response.data = filledInBy(kind, hub.roster.chat(chatId));
                       reply(response);
                   });
        });
    };
    const Parameter planId = maybe(reference("planId"));
    addControl("command:stop", Stop, {maybe(reference("lastMessageId"))});
    addControl("command:reveal", Reveal);
    addControl("command:list_modes", ListModes);
    addControl("command:set_mode", SetMode, {reference("modeId")});
    addControl("command:list_models", ListModels, {planId});
    addControl("command:set_model", SetModel, {reference("modelId"), planId});
    addControl("command:set_model_toggle", SetToggle, {reference("label"), flag("on"), planId});
    addControl("command:list_jobs", ListJobs);

    table.add({"command:new_chat", users, ChatCommand, {chatId()}},
              [&hub](const Call &call, const Reply &reply) {
                  submit(hub, call, call.chatId(), ChatControl{NewChat}, thenFollowWindow(call, reply));
              });
    table.add({"command:switch_tab", devices, ChatCommand, {chatId(), maybe(reference("tabTitle"))}},
              [&hub](const Call &call, const Reply &reply) {
                  if (const auto id = call.text("chatId").isEmpty()
                                          ? call.viewer->chatTitled(call.text("tabTitle"))
                                          : call.text("chatId"))
                      submit(hub, call, *id, ChatControl{Reveal}, thenFollowWindow(call, reply));
                  else
                      reply(id.error());
              });
    table.add({"command:load_older", users, ChatCommand, {chatId()}},
              [&hub](const Call &call, const Reply &reply) {
                  if (call.viewer && call.viewer->showOlder(call.chatId()))
                      reply({});
                  else
                      submit(hub, call, call.chatId(), ChatControl{LoadOlder}, reply);
              });
}

QJsonObject planToJson(const PlanText &plan)
{
    return {{"title", plan.title},
            {"overview", plan.overview},
            {"markdown", plan.markdown},
            {"html", plan.body.html},
            {"codeBlocks", toJsonArray(plan.body.codeBlocks)},
            {"todos", toJsonArray(plan.todos)}};
}

QJsonObject pictureToJson(const Image &picture)
{
    return {{"mimeType", picture.mimeType}, {"data", QString::fromLatin1(picture.bytes.toBase64())}};
}

Response listActivity(const Hub &hub, const Call &call)
{
    constexpr int pageSize = 50;
    const QJsonValue given = call.arguments["before"];
    const qint64 before =
        given.isUndefined() || given.isNull() ? std::numeric_limits<qint64>::max() : given.toInteger(-1);
    if (before < 0)
        return Error{code::badRequest, R"("before" must be the sequence of an event.)"};
    // One more than a page tells whether there are more.
    return respond(hub.events.recent(pageSize + 1, before), [](const QList<Event> &events) {
        return QJsonObject{{"events", toJsonArray(events.mid(0, pageSize))},
                           {"more", events.size() > pageSize}};
    });
}

void addQueries(Table &table, Hub &hub)
{
    const Roster &roster = hub.roster;
    table.add({"command:ping", users, None}, [](const Call &) { return Response(); });
    table.add({"command:switch_window", devices, None, {maybe(reference("windowId")), chatId()}},
              [](const Call &call) {
                  return call.viewer->show({call.text("chatId"), call.text("windowId")});
              });
    table.add({"command:get_plan", users, None, {chatId(), maybe(reference("planId"))}},
              [&roster](const Call &call, const Reply &reply) {
                  if (ChatSource *source = roster.sourceOf({call.chatId(), call.windowId()}))
                      source->readPlan(roster.resolve(call.chatId()), call.text("planId"),
                                       replyWith(reply, planToJson));
                  else
                      reply(chatIsNotOpen());
              });
    table.add({"command:screenshot", users, None, {chatId()}},
              [&roster](const Call &call, const Reply &reply) {
                  const ChatOrWindow place{roster.resolve(call.chatId()), call.windowId()};
                  if (ChatSource *source = roster.sourceOf(place))
                      source->takePicture(place, replyWith(reply, pictureToJson));
                  else
                      reply(chatIsNotOpen());
              });
    const Parameter before{.name = "before", .isRequired = false, .type = Parameter::Type::Scalar};
    table.add({"command:list_activity", users, None, {before}},
              [&hub](const Call &call) { return listActivity(hub, call); });
}

} // namespace

void addChatOperations(Table &table, Hub &hub)
{
    addPrompts(table, hub);
    addAnswers(table, hub);
    addControls(table, hub);
    addQueries(table, hub);
}

QJsonObject resultToJson(const QJsonValue &commandId, const Response &response)
{
    QJsonObject result{{"id", commandId}, {"commandId", commandId}, {"ok", response.ok}};
    insertUnlessEmpty(result, "code", response.code);
    insertUnlessEmpty(result, response.ok ? QString("reason") : QString("error"), response.message);
    if (!response.data.isNull())
        result.insert("data", response.data);
    return result;
}

} // namespace cr::ops
