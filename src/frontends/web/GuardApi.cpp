#include "frontends/web/GuardApi.h"

#include "hub/ClosedChat.h"
#include "hub/Hub.h"
#include "services/guard/Guard.h"

#include <QJsonArray>

namespace cr::web {
namespace {

Result<QJsonValue> describeGuard(const Services &services, const QString &chatId)
{
    const Chat *chat = services.hub.roster.chat(chatId);
    if (!chat)
        return chatIsNotOpen();
    const QString key = projectKeyOf(chat->folder);
    const TrustedProject project = services.guard.projects().value(key);
    return QJsonValue(QJsonObject{{"preset", services.guard.presetOf(chat->id)},
                                  {"canAutoApprove", !key.isEmpty()},
                                  {"autoApprove", project.isOn},
                                  {"rules", QJsonArray::fromStringList(project.rules)}});
}

Result<> changeGuard(const Services &services, const Api::Call &call)
{
    Guard &guard = services.guard;
    const QString chatId = call.body["chatId"].toString();
    const QString key = projectKeyOf(guard.folderOf(chatId));
    if (services.hub.outbox.isRemotePaused())
        return Error{code::paused,
                     "Remote control is paused, so nothing was changed. Resume it on the computer."};
    if (call.body["preset"].isString())
        return guard.setPreset(chatId, call.body["preset"].toString(), call.caller.name);
    if (call.body["autoApprove"].isBool())
        return guard.setAutoApproval(key, call.body["autoApprove"].toBool(), call.caller.name);
    if (call.body["removeRule"].isString())
        return guard.removeRule(key, call.body["removeRule"].toString(), call.caller.name);
    return Error{code::badRequest, R"(Send "chatId", with "preset", "autoApprove" or "removeRule".)"};
}

} // namespace

void addGuardRoutes(Api &api, const Services &services)
{
    using enum http::Method;
    api.add(Get, "/api/guard",
            [services](const Api::Call &call) { call.reply(describeGuard(services, call.query("chatId"))); });
    api.add(Post, "/api/guard",
            [services](const Api::Call &call) { call.finish(changeGuard(services, call)); });
    api.add(Post, "/api/guard/prompt", [&guard = services.guard](const Api::Call &call) {
        call.reply(QJsonValue(QJsonObject{
            {"warning", guard.warningAbout(call.body["chatId"].toString(), call.body["text"].toString())}}));
    });
}

} // namespace cr::web
