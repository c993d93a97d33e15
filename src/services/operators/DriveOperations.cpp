#include "services/operators/DriveOperations.h"

#include "hub/Hub.h"
#include "libs/dictation/ControlWords.h"
#include "services/operators/AgentScreen.h"
#include "services/operators/Drive.h"

namespace cr {
namespace {

QJsonValue driveToJson(const Drive &drive)
{
    QJsonArray listed;
    for (const Operator &one : drive.registry.all())
        listed.append(drive.operators.describe(one));
    return QJsonObject{{"isOn", drive.isOn()},
                       {"operators", listed},
                       {"hasModel", drive.model.isConfigured()},
                       {"controlPattern", dictation::controlPattern(drive.registry.liveNames())}};
}

void carryOutOperatorCall(Drive &drive, const ops::Call &call, const ops::Reply &reply)
{
    const OperatorCommand command{call.text("action"), call.text("name"),  call.text("target"),
                                  call.text("task"),   call.chatId(),      call.text("role"),
                                  call.text("preset"), call.text("parent")};
    drive.operators.carryOut(
        command, call.actor, ops::replyWith(reply, [&drive](const OperatorResult &result) {
            const QJsonObject data{{"operator", drive.operators.describe(result.subject)},
                                   {"message", result.message}};
            return ops::Response(data).loggedAs(result.message, result.subject.chatId);
        }));
}

ops::Response readMemory(const Drive &drive, const QString &chatId)
{
    const Chat *chat = drive.context.hub.roster.chat(chatId);
    return chat ? ops::respond(drive.memory.of(projectOf(*chat)), ops::asField("text")) : missingChat(chatId);
}

ops::Response writeMemory(Drive &drive, const QString &chatId, const QString &text)
{
    const Chat *chat = drive.context.hub.roster.chat(chatId);
    if (const Result<> stored = chat ? drive.memory.set(projectOf(*chat), text) : missingChat(chatId);
        !stored)
        return stored;
    return readMemory(drive, chatId).loggedAs(Drive::tr("The memory of %1 has changed.").arg(chat->project));
}

void addDictationOperations(ops::Table &table, Dictation &dictation)
{
    using namespace ops;
    using enum Effect;

    table.add({"POST /api/dictation", users, None, {chatId(), maybe(text("text"))}},
              [&dictation](const Call &call) {
                  return toJson(dictation.preview(call.chatId(), call.text("text")));
              });
    // A change, since it calls the model at the user's cost.
    table.add({"POST /api/dictation/rewrite",
               users,
               Change,
               {text("text")},
               "rewrite",
               Operation::Exception::RefusesRepeats},
              [&dictation](const Call &call, const Reply &reply) {
                  dictation.rewrite(call.actor.id, call.text("text"), replyWith(reply, asField("text")));
              });
    table.add({"DELETE /api/dictation/rewrite", users, None}, [&dictation](const Call &call) {
        dictation.cancelRewrite(call.actor.id);
        return Response();
    });
    const Parameter mode = choice("mode", {"agent", "ask", "debug", "plan"});
    table.add({"POST /api/dictation/mode", users, Change, {chatId(), mode}, "operator"},
              [&dictation](const Call &call, const Reply &reply) {
                  dictation.applyMode(call.actor, call.chatId(), call.text("mode"),
                                      replyWith(reply, asLoggedMessage));
              });
}

void addDriveTopics(ops::Table &table, Drive &drive)
{
    using namespace ops;

    table.add(Topic{"drive:state", "drive", [&drive] { return driveToJson(drive); }});
    QObject::connect(&drive, &Drive::changed, &table, [&table, &drive, last = driveToJson(drive)]() mutable {
        if (const QJsonValue now = driveToJson(drive); std::exchange(last, now) != now)
            emit table.published("drive:state", now);
    });
    table.add({"speech:listen", devices, Effect::None, {maybe(text("verbosity"))}},
              [&drive](const Call &call) {
                  Viewer *viewer = call.viewer;
                  const qsizetype level = verbosityNames().indexOf(call.text("verbosity"));
                  drive.speech.listen(viewer, {level < 0 ? Verbosity::Off : static_cast<Verbosity>(level),
                                               [viewer](const QString &words) {
                                                   viewer->send("speech:say", QJsonObject{{"text", words}});
                                               },
                                               [viewer] { viewer->send("speech:stop", QJsonObject()); }});
                  return Response();
              });
}

} // namespace

void addDriveOperations(ops::Table &table, Drive &drive)
{
    using namespace ops;
    using enum Effect;

    table.add({"GET /api/drive", users, None},
              [&drive](const Call &) { return driveToJson(drive).toObject(); });
    table.add({"POST /api/drive", users, Change, {flag("isOn")}, "operator"}, [&drive](const Call &call) {
        return Response(drive.setOn(call.flag("isOn")))
            .loggedAs(call.flag("isOn") ? Drive::tr("Drive is on.") : Drive::tr("Drive is off."));
    });

    Parameters command{choice("action", {"spawn", "switch", "pause", "resume", "dismiss", "merge"}),
                       chatId()};
    for (const QString &name : QStringList{"name", "target", "task", "role", "preset", "parent"})
        command.push_back(maybe(text(name)));
    table.add(
        {"POST /api/operators", users, Change, command, "operator", Operation::Exception::RefusesRepeats},
        [&drive](const Call &call, const Reply &reply) { carryOutOperatorCall(drive, call, reply); });
    table.add({"GET /api/agent-screen", users, None, {chatId()}}, [&drive](const Call &call) {
        return respond(AgentScreen::of(call.chatId(), drive.context.hub),
                       [](const AgentScreen &screen) { return toJson(screen); });
    });
    table.add({"GET /api/memory", users, None, {chatId()}},
              [&drive](const Call &call) { return readMemory(drive, call.chatId()); });
    table.add({"POST /api/memory", users, Change, {chatId(), text("text")}, "operator"},
              [&drive](const Call &call) { return writeMemory(drive, call.chatId(), call.text("text")); });

    addDictationOperations(table, drive.dictation);
    addDriveTopics(table, drive);
}

} // namespace cr
