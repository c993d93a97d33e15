#include "frontends/web/DriveApi.h"

#include "frontends/web/ApiReplies.h"
#include "services/operators/AgentScreen.h"
#include "services/operators/Drive.h"

namespace cr::web {
namespace {

using enum http::Method;

Director directorOf(const Api::Call &call)
{
    return {call.caller.name, call.caller.id};
}

QString chatIdOf(const Api::Call &call)
{
    return call.body["chatId"].toString(call.query("chatId"));
}

void direct(Drive &drive, const Api::Call &call)
{
    const auto text = [&call](const QString &field) { return call.body[field].toString(); };
    const Direction direction{text("action"), text("name"),   text("target"),
                              text("task"),   text("chatId"), text("role"),
                              text("preset"), text("parent"), text("commandId")};
    drive.operators.carryOut(
        direction, directorOf(call), [&drive, reply = call.reply](const Result<Directed> &result) {
            if (result)
                reply(QJsonValue(QJsonObject{{"operator", drive.operators.describe(result->subject)},
                                             {"message", result->message}}));
            else
                reply(result.error());
        });
}

Result<QString> keepMemory(Drive &drive, const Api::Call &call)
{
    const Chat *chat = drive.context.hub.roster.chat(chatIdOf(call));
    if (!chat)
        return missingChat(chatIdOf(call));
    if (call.request.method == Post) {
        if (drive.context.hub.outbox.isRemotePaused())
            return remoteIsPaused();
        if (!call.body["text"].isString())
            return Error{code::badRequest, R"(Send "chatId" and "text", as strings.)"};
        if (const Result<> stored = drive.memory.set(projectOf(*chat), call.body["text"].toString()); !stored)
            return stored.error();
    }
    return drive.memory.of(projectOf(*chat));
}

void addDictationRoutes(Api &api, Drive &drive)
{
    api.add(Post, "/api/dictation", [&drive](const Api::Call &call) {
        call.reply(QJsonValue(toJson(drive.dictation.preview(chatIdOf(call), call.body["text"].toString()))));
    });
    api.add(Post, "/api/dictation/rewrite", [&drive](const Api::Call &call) {
        drive.dictation.rewrite(call.caller.id, call.body["text"].toString(), replyAs("text", call));
    });
    api.add(Delete, "/api/dictation/rewrite", [&drive](const Api::Call &call) {
        drive.dictation.cancelRewrite(call.caller.id);
        call.finish({});
    });
    api.add(Post, "/api/dictation/mode", [&drive](const Api::Call &call) {
        drive.dictation.applyMode(directorOf(call), chatIdOf(call), call.body["mode"].toString(),
                                  replyAs("message", call));
    });
}

} // namespace

void addDriveRoutes(Api &api, Drive &drive)
{
    api.add(Get, "/api/drive", [&drive](const Api::Call &call) { call.reply(QJsonValue(drive.describe())); });
    api.add(Post, "/api/drive", [&drive](const Api::Call &call) {
        call.finish(call.body["isOn"].isBool()
                        ? drive.setOn(call.body["isOn"].toBool(), directorOf(call))
                        : Error{code::badRequest, R"(Send "isOn", as true or false.)"});
    });
    api.add(Post, "/api/operators", [&drive](const Api::Call &call) { direct(drive, call); });
    api.add(Get, "/api/agent-screen", [&drive](const Api::Call &call) {
        const auto screen = AgentScreen::of(chatIdOf(call), drive.context.hub);
        call.reply(screen ? Result<QJsonValue>(toJson(*screen)) : screen.error());
    });
    for (const http::Method method : {Get, Post})
        api.add(method, "/api/memory",
                [&drive](const Api::Call &call) { replyAs("text", call)(keepMemory(drive, call)); });
    addDictationRoutes(api, drive);
}

} // namespace cr::web
