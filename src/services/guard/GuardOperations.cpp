#include "services/guard/GuardOperations.h"

#include "base/InThread.h"
#include "hub/ClosedChat.h"
#include "hub/Roster.h"
#include "services/guard/Guard.h"
#include "services/guard/integration/Integration.h"
#include "settings/Settings.h"

namespace cr {
namespace {

ops::Response describeGuard(const Guard &guard, const Chat *chat)
{
    if (!chat)
        return chatIsNotOpen();
    const QString key = projectKeyOf(chat->folder);
    const TrustedProject project = guard.projects().value(key);
    return QJsonObject{{"preset", guard.presetOf(chat->id)},
                       {"canAutoApprove", !key.isEmpty()},
                       {"autoApprove", project.isOn},
                       {"rules", QJsonArray::fromStringList(project.rules)}};
}

ops::Response changeProject(Guard &guard, const QString &projectKey, const ops::Call &call)
{
    const auto logged = [](const QString &sentence) { return ops::Response().loggedAs(sentence); };
    if (call.arguments["autoApprove"].isBool())
        return ops::respond(guard.setAutoApproval(projectKey, call.flag("autoApprove")), logged);
    if (call.arguments["removeRule"].isString())
        return ops::respond(guard.removeRule(projectKey, call.text("removeRule")), logged);
    return Error{code::badRequest, R"(Send "chatId", with "preset", "autoApprove" or "removeRule".)"};
}

/// On another thread, since it runs git.
void setProjectHooks(const Settings &settings, const ops::Call &call, QObject *context,
                     const ops::Reply &reply)
{
    const auto work = [integration = Integration(settings.dataDir), port = settings.mcpPort,
                       folder = call.text("project"),
                       installs = call.flag("isInstalled")]() -> ops::Response {
        static QMutex records;
        const QMutexLocker lock(&records);
        const auto plan =
            installs ? integration.planInstall(folder, {port}) : integration.planRemoval(folder);
        if (const Result<> done = plan ? integration.carryOut(*plan) : plan.error(); !done)
            return done;
        return ops::Response(QJsonObject{{"notes", plan->notes.join(u' ')}})
            .loggedAs(
                (installs ? QString("Hooks installed in %1") : QString("Hooks removed from %1")).arg(folder));
    };
    runInThread(context, work, reply);
}

} // namespace

void addGuardOperations(ops::Table &table, Guard &guard, const Roster &roster, const Settings &settings)
{
    using namespace ops;
    using enum Effect;
    const Parameter autoApprove = maybe(flag("autoApprove"));
    const Parameter removeRule = maybe(text("removeRule"));

    table.add({"GET /api/guard", users, None, {chatId()}}, [&guard, &roster](const Call &call) {
        return describeGuard(guard, roster.chat(call.chatId()));
    });
    table.add({"POST /api/guard",
               users,
               Change,
               {chatId(), maybe(text("preset")), autoApprove, removeRule},
               "guard"},
              [&guard, &roster](const Call &call) {
                  if (!call.arguments["preset"].isString())
                      return changeProject(guard, projectKeyOf(guard.folderOf(call.chatId())), call);
                  return Response(guard.setPreset(call.chatId(), call.text("preset")))
                      .loggedAs("Preset: " + call.text("preset"), roster.resolve(call.chatId()));
              });
    // Settings also lists projects that have no open chat.
    table.add({"guard-project", desk, Change, {reference("project"), autoApprove, removeRule}, "guard"},
              [&guard](const Call &call) { return changeProject(guard, call.text("project"), call); });
    table.add({"guard-hooks", desk, Change, {reference("project"), flag("isInstalled")}, "guard"},
              [&settings, &guard](const Call &call, const Reply &reply) {
                  setProjectHooks(settings, call, &guard, reply);
              });
    table.add({"POST /api/guard/prompt", users, None, {chatId(), text("text")}}, [&guard](const Call &call) {
        return QJsonObject{{"warning", guard.warningAbout(call.chatId(), call.text("text"))}};
    });
}

} // namespace cr
