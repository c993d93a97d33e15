#include "frontends/web/Queries.h"

#include "frontends/web/ChangesJson.h"
#include "hub/ClosedChat.h"
#include "hub/Hub.h"
#include "model/json/Json.h"

namespace cr::web {
namespace {

constexpr int eventsInPage = 50;

QJsonValue planToJson(const PlanText &plan)
{
    return QJsonObject{{"title", plan.title},
                       {"overview", plan.overview},
                       {"markdown", plan.markdown},
                       {"html", plan.body.html},
                       {"codeBlocks", toJsonArray(plan.body.codeBlocks)},
                       {"todos", toJsonArray(plan.todos)}};
}

QJsonValue pictureToJson(const Image &picture)
{
    return QJsonObject{{"mimeType", picture.mimeType},
                       {"data", QString::fromLatin1(picture.bytes.toBase64())}};
}

template <typename Value>
std::function<void(Result<Value>)> replyWith(QJsonValue (*convert)(const Value &),
                                             const Queries::Reply &reply)
{
    return [convert, reply](const Result<Value> &value) {
        reply(value ? Result<QJsonValue>(convert(*value)) : value.error());
    };
}

Result<Review::Base> readBase(const QJsonObject &payload)
{
    const QString base = payload["base"].toString();
    if (base != "head" && base != "turn")
        return Error{code::badRequest, R"("base" must be "head" or "turn".)"};
    return base == "head" ? Review::Base::Head : Review::Base::Turn;
}

} // namespace

Queries::Queries(const Hub &hub, Review &review) : m_hub(hub), m_review(review) {}

bool Queries::run(const QString &event, const QJsonObject &payload, const ChatOrWindow &place,
                  const Reply &reply) const
{
    static const QHash<QString, decltype(&Queries::getPlan)> queries{
        {"command:ping", &Queries::ping},
        {"command:get_plan", &Queries::getPlan},
        {"command:screenshot", &Queries::screenshot},
        {"command:list_changes", &Queries::listChanges},
        {"command:get_diff", &Queries::getDiff},
        {"command:list_activity", &Queries::listActivity}};
    const auto query = queries.value(event);
    if (query)
        (this->*query)(payload, {m_hub.roster.resolve(place.chatId), place.windowId}, reply);
    return query != nullptr;
}

void Queries::ping(const QJsonObject &, const ChatOrWindow &, const Reply &reply) const
{
    reply(QJsonValue());
}

void Queries::getPlan(const QJsonObject &payload, const ChatOrWindow &place, const Reply &reply) const
{
    if (ChatSource *source = m_hub.roster.sourceOf(place))
        source->readPlan(place.chatId, payload["planId"].toString(), replyWith(planToJson, reply));
    else
        reply(chatIsNotOpen());
}

void Queries::screenshot(const QJsonObject &, const ChatOrWindow &place, const Reply &reply) const
{
    if (ChatSource *source = m_hub.roster.sourceOf(place))
        source->takePicture(place, replyWith(pictureToJson, reply));
    else
        reply(chatIsNotOpen());
}

void Queries::listChanges(const QJsonObject &payload, const ChatOrWindow &place, const Reply &reply) const
{
    if (const auto base = readBase(payload))
        m_review.listChanges(place.chatId, *base, replyWith(changesToJson, reply));
    else
        reply(base.error());
}

void Queries::getDiff(const QJsonObject &payload, const ChatOrWindow &place, const Reply &reply) const
{
    const auto base = readBase(payload);
    if (!base)
        reply(base.error());
    else if (!payload["path"].isString())
        reply(Error{code::badRequest, R"("path" must be the path of a changed file.)"});
    else
        m_review.readDiff(place.chatId, *base, payload["path"].toString(), replyWith(diffToJson, reply));
}

void Queries::listActivity(const QJsonObject &payload, const ChatOrWindow &, const Reply &reply) const
{
    const QJsonValue before = payload["before"];
    const bool wantsNewest = before.isUndefined() || before.isNull();
    if (!wantsNewest && before.toInteger(-1) < 0) {
        reply(Error{code::badRequest, R"("before" must be the sequence of an event.)"});
        return;
    }
    // One more than a page tells whether there are more.
    const auto events = wantsNewest ? m_hub.events.recent(eventsInPage + 1)
                                    : m_hub.events.recent(eventsInPage + 1, before.toInteger());
    if (events)
        reply(QJsonValue(QJsonObject{{"events", toJsonArray(events->mid(0, eventsInPage))},
                                     {"more", events->size() > eventsInPage}}));
    else
        reply(events.error());
}

QJsonValue dataFilledBy(const QString &event, const Chat *chat)
{
    if (chat && event == "command:list_modes")
        return modeToJson(chat->mode);
    if (chat && event == "command:list_models")
        return modelToJson(chat->model);
    if (chat && event == "command:list_jobs")
        return toJson(chat->background);
    return {};
}

} // namespace cr::web
