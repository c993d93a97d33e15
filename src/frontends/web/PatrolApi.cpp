#include "frontends/web/PatrolApi.h"

#include "frontends/web/ApiReplies.h"
#include "libs/html/Markdown.h"
#include "model/json/Json.h"
#include "services/patrol/Patrol.h"

namespace cr::web {
namespace {

Patrol::TeamRequest orderIn(const QJsonObject &payload, const Device &device)
{
    return {payload["teamId"].toString(), payload["windowId"].toString(), device.name, device.id};
}

Result<QJsonValue> renderFile(const Patrol &patrol, const QUrlQuery &query)
{
    const auto file = patrol.readFile(query.queryItemValue("teamId", QUrl::FullyDecoded),
                                      query.queryItemValue("path", QUrl::FullyDecoded));
    if (!file)
        return file.error();
    const auto body = html::renderMarkdownAs<AssistantMessage>(file->markdown);
    return QJsonValue(QJsonObject{{"facts", file->facts},
                                  {"markdown", file->markdown},
                                  {"html", body.html},
                                  {"codeBlocks", toJsonArray(body.codeBlocks)}});
}

} // namespace

void addPatrolRoutes(Api &api, Patrol &patrol)
{
    api.add(http::Method::Get, "/api/patrol", [&patrol](const Api::Call &call) {
        call.reply(QJsonValue(QJsonObject{{"teams", patrol.teams()}, {"presets", Patrol::presets()}}));
    });
    api.add(http::Method::Get, "/api/patrol/file",
            [&patrol](const Api::Call &call) { call.reply(renderFile(patrol, call.request.query)); });
    api.add(http::Method::Post, "/api/patrol",
            [&patrol](const Api::Call &call) { call.finish(setPatrol(patrol, call.body, {}, call.caller)); });
    api.add(http::Method::Post, "/api/patrol/team", [&patrol](const Api::Call &call) {
        patrol.createTeam(orderIn(call.body, call.caller), call.body["preset"].toString(),
                          replyAs("message", call));
    });
    api.add(http::Method::Post, "/api/patrol/test", [&patrol](const Api::Call &call) {
        patrol.testSwitches(orderIn(call.body, call.caller), replyAs("message", call));
    });
    api.add(http::Method::Post, "/api/patrol/task", [&patrol](const Api::Call &call) {
        const auto text = [&call](const QString &field) { return call.body[field].toString(); };
        replyAs("path", call)(patrol.writeTask(
            orderIn(call.body, call.caller),
            {text("recipient"), text("text"), text("priority"), text("commandId").left(128)}));
    });
}

Result<> setPatrol(Patrol &patrol, const QJsonObject &payload, const ChatOrWindow &shown,
                   const Device &device)
{
    if (!payload["enabled"].isBool())
        return Error{code::badRequest, R"(Send "enabled", as true or false.)"};
    Patrol::TeamRequest order = orderIn(payload, device);
    if (order.windowId.isEmpty())
        order.windowId = shown.windowId;
    order.chatId = shown.chatId;
    return patrol.setOn(order, payload["enabled"].toBool());
}

} // namespace cr::web
