#include "sources/agent/RunOperations.h"

#include "model/json/Json.h"
#include "ports/BuiltInAgent.h"

#include <QFileInfo>

namespace cr {

void addRunOperations(ops::Table &table, BuiltInAgent &agent)
{
    using namespace ops;
    using enum Effect;
    const Parameter folder = maybe(reference("folder"));

    table.add({"GET /api/agent", users, None}, [&agent](const Call &) {
        QJsonArray projects;
        for (const QString &path : agent.folders())
            projects.append(QJsonObject{{"folder", path}, {"name", QFileInfo(path).fileName()}});
        return QJsonObject{{"projects", projects}};
    });
    table.add({"GET /api/agent/runs", users, None, {folder}}, [&agent](const Call &call, const Reply &reply) {
        agent.listRuns(call.text("folder"), replyWith(reply, [](const QList<RunSummary> &runs) {
                           return QJsonObject{{"runs", toJsonArray(runs)}};
                       }));
    });
    table.add({"GET /api/agent/run", users, None, {chatId()}},
              [&agent](const Call &call, const Reply &reply) {
                  agent.readReport(call.chatId(),
                                   replyWith(reply, [](const RunReport &report) { return toJson(report); }));
              });
    table.add({"GET /api/agent/artifact", users, None, {chatId(), reference("name")}},
              [&agent](const Call &call, const Reply &reply) {
                  agent.readArtifact(call.chatId(), call.text("name"), replyWith(reply, asField("text")));
              });
    table.add({"POST /api/agent/open", users, Change, {folder, maybe(reference("runId"))}, "open_run"},
              [&agent](const Call &call, const Reply &reply) {
                  agent.open(call.text("folder"), call.text("runId"), replyWith(reply, [](const QString &id) {
                                 return Response(QJsonObject{{"chatId", id}}).loggedAs({}, id);
                             }));
              });
    table.add({"POST /api/agent/close", users, Change, {chatId()}, "close_run"}, [&agent](const Call &call) {
        return Response(agent.close(call.chatId())).loggedAs({}, call.chatId());
    });

    table.add({.name = "tool:search_index",
               .callers = agents,
               .effect = None,
               .parameters = searchIndexParameters(),
               .description = searchIndexDescription},
              [&agent](const Call &call, const Reply &reply) {
                  agent.searchIndex({call.folder, {}, call.connection}, call.text("query").trimmed(),
                                    call.arguments["limit"].toInt(usualHitCount),
                                    replyWith(reply, [](const QList<IndexHit> &hits) {
                                        return QJsonObject{{"hits", toJsonArray(hits)}};
                                    }));
              });
}

} // namespace cr
