#include "frontends/web/AgentApi.h"

#include "frontends/web/ApiReplies.h"
#include "hub/Hub.h"
#include "model/json/Json.h"
#include "ports/BuiltInAgent.h"

#include <QFileInfo>

namespace cr::web {

void addAgentRoutes(Api &api, const Services &services)
{
    using enum http::Method;
    BuiltInAgent &agent = services.agent;
    const Outbox &outbox = services.hub.outbox;
    api.add(Get, "/api/agent", [&agent](const Api::Call &call) {
        QJsonArray projects;
        for (const QString &folder : agent.folders())
            projects.append(QJsonObject{{"folder", folder}, {"name", QFileInfo(folder).fileName()}});
        call.reply(QJsonValue(QJsonObject{{"projects", projects}}));
    });
    api.add(Get, "/api/agent/runs", [&agent](const Api::Call &call) {
        agent.listRuns(call.query("folder"), replyThrough<QList<RunSummary>>(call, [](const auto &runs) {
                           return QJsonObject{{"runs", toJsonArray(runs)}};
                       }));
    });
    api.add(Get, "/api/agent/run", [&agent](const Api::Call &call) {
        agent.readReport(call.query("chatId"), replyThrough<RunReport>(call, [](const RunReport &report) {
                             return toJson(report);
                         }));
    });
    api.add(Get, "/api/agent/artifact", [&agent](const Api::Call &call) {
        agent.readArtifact(call.query("chatId"), call.query("name"), replyAs("text", call));
    });
    api.add(Post, "/api/agent/open", [&agent, &outbox](const Api::Call &call) {
        if (outbox.isRemotePaused())
            call.reply(remoteIsPaused());
        else
            agent.open(call.body["folder"].toString(), call.body["runId"].toString(),
                       replyAs("chatId", call));
    });
    api.add(Post, "/api/agent/close", [&agent, &outbox](const Api::Call &call) {
        call.finish(outbox.isRemotePaused() ? remoteIsPaused() : agent.close(call.body["chatId"].toString()));
    });
}

} // namespace cr::web
