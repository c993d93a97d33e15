#include "services/patrol/PatrolOperations.h"

#include "model/json/Json.h"
#include "services/patrol/Patrol.h"

namespace cr {
namespace {

Patrol::TeamRequest teamIn(const ops::Call &call)
{
    return {call.text("teamId"), call.windowId(), call.chatId()};
}

QJsonObject fileToJson(const Patrol::File &file, const AssistantMessage &body)
{
    return {{"facts", file.facts},
            {"markdown", file.markdown},
            {"html", body.html},
            {"codeBlocks", toJsonArray(body.codeBlocks)}};
}

} // namespace

void addPatrolOperations(ops::Table &table, Patrol &patrol,
                         const std::function<AssistantMessage(const QString &markdown)> &render)
{
    using namespace ops;
    using enum Effect;
    const Parameter teamId = maybe(reference("teamId"));
    const Parameter windowId = maybe(reference("windowId"));

    table.add({"GET /api/patrol", users, None}, [&patrol](const Call &) {
        return QJsonObject{{"teams", patrol.teams()}, {"presets", Patrol::presets()}};
    });
    table.add({"GET /api/patrol/file", users, None, {reference("teamId"), reference("path")}},
              [&patrol, render](const Call &call, const Reply &reply) {
                  patrol.readFile(call.text("teamId"), call.text("path"),
                                  replyWith(reply, [render](const Patrol::File &file) {
                                      return fileToJson(file, render(file.markdown));
                                  }));
              });

    const auto setOn = [&patrol](const Call &call, const Reply &reply) {
        const QString words =
            call.flag("enabled") ? Patrol::tr("Patrol is on in %1.") : Patrol::tr("Patrol is off in %1.");
        patrol.setOn(teamIn(call), call.flag("enabled"), replyWith(reply, [words](const QString &project) {
                         return Response().loggedAs(words.arg(project));
                     }));
    };
    table.add({"POST /api/patrol", users, Change, {teamId, windowId, flag("enabled")}, "patrol"}, setOn);
    table.add({"command:set_patrol", users, Change, {teamId, windowId, chatId(), flag("enabled")}, "patrol"},
              setOn);
    table.add({"POST /api/patrol/team", users, Change, {teamId, windowId, maybe(text("preset"))}, "patrol"},
              [&patrol](const Call &call, const Reply &reply) {
                  patrol.createTeam(teamIn(call), call.text("preset"), replyWith(reply, asLoggedMessage));
              });
    table.add({"POST /api/patrol/test", users, Change, {teamId, windowId}, "patrol"},
              [&patrol](const Call &call, const Reply &reply) {
                  patrol.testSwitches(teamIn(call), replyWith(reply, asLoggedMessage));
              });
    const Parameters task{teamId, windowId, text("text"), maybe(text("recipient")), maybe(text("priority"))};
    table.add({"POST /api/patrol/task", users, Change, task, "patrol"}, [&patrol](const Call &call,
                                                                                  const Reply &reply) {
        patrol.writeTask(
            teamIn(call), {call.text("recipient"), call.text("text"), call.text("priority")},
            replyWith(reply, [](const QString &path) {
                return Response(QJsonObject{{"path", path}}).loggedAs(Patrol::tr("Wrote %1.").arg(path));
            }));
    });

    table.add(Topic{"patrol:changed", "patrol"});
    QObject::connect(&patrol, &Patrol::changed, &table,
                     [&table] { emit table.published("patrol:changed", QJsonObject()); });
}

} // namespace cr
