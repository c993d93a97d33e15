#include "frontends/mcp/Tools.h"

#include "services/operators/Projects.h"

namespace cr::mcp {
namespace {

constexpr char toolPrefix[] = "tool:";
constexpr int callsEachMinute = 120;
constexpr int interruptionsEachMinute = 6;

} // namespace

QJsonArray Tools::describe() const
{
    QJsonArray described;
    for (const ops::Operation &tool : m_table.operations()) {
        if (tool.name.startsWith(toolPrefix))
            described.append(QJsonObject{{"name", tool.name.section(u':', 1)},
                                         {"description", tool.description},
                                         {"inputSchema", schemaOf(tool.parameters)}});
    }
    return described;
}

bool Tools::has(const QString &name) const
{
    return m_table.find(toolPrefix + name, Actor::Kind::Agent) != nullptr;
}

void Tools::run(const QString &name, const QJsonObject &arguments, const QString &folder,
                const QJsonValue &requestId, QObject *connection, const ops::Reply &reply)
{
    Result<> allowed = spend(folder, callsEachMinute);
    if (allowed && name == "notify_user")
        allowed = spend("notify " + folder, interruptionsEachMinute);
    if (!allowed) {
        reply(allowed);
        return;
    }
    ops::Call call = callFrom(folder, requestId);
    call.arguments = arguments;
    call.connection = connection;
    m_table.call(toolPrefix + name, call, this, reply);
}

void Tools::cancel(const QString &folder, const QJsonValue &requestId)
{
    m_table.call("notifications/cancelled", callFrom(folder, requestId));
}

ops::Call Tools::callFrom(const QString &folder, const QJsonValue &requestId) const
{
    const Project project = projectIn(folder, m_roster);
    Actor agent(Actor::Kind::Agent, "An agent in " + project.name, "mcp:" + folder);
    agent.projectKey = project.key;
    return {
        .actor = agent, .shown = {likelyChatIn(project, m_roster)}, .requestId = requestId, .folder = folder};
}

Result<> Tools::spend(const QString &allowance, int eachMinute)
{
    auto &[minute, calls] = m_spent[allowance];
    if (minute.hasExpired()) {
        minute = QDeadlineTimer(std::chrono::minutes(1));
        calls = 0;
    }
    if (++calls > eachMinute)
        return Error{"too_many_calls",
                     QString("This project has made over %1 such calls in a minute. Wait, and make fewer.")
                         .arg(eachMinute)};
    return {};
}

} // namespace cr::mcp
