#pragma once

#include "hub/Hub.h"
#include "ops/Table.h"
#include "ports/BuiltInAgent.h"

namespace cr::control {

inline Actor commandLineActor()
{
    return Actor::desk("Command line");
}

/// For a request that we do not know.
inline Error otherVersion()
{
    return {code::unsupported, "The running CursorRemote is of another version and lacks this; restart it."};
}

/// The built-in agent, for one run of the CLI: in the running instance, or in the CLI itself if there is
/// none. Deleting it stops what it has begun.
///
/// It takes `{verb, ...}`. The first has `folder` and `overrides`, and is `index {watches}`, `search
/// {query}`, `trust {isTrusted}`, `runs` or `open {runId}`; after `open` come `prompt {text}` and `answer
/// {handle}`. It sends `{type, payload}`: a run's events, `request`, `progress`, `line`, `opened`, `done` and
/// `failed`.
class AgentConsole : public QObject
{
public:
    using Send = std::function<void(const QJsonObject &)>;

    AgentConsole(ops::Table &table, Hub &hub, BuiltInAgent &agent, Send send, QObject *parent);
    ~AgentConsole() override;
    Q_DISABLE_COPY_MOVE(AgentConsole)

    void take(const QJsonObject &message);

private:
    void index(bool watches, bool onlyNews);
    void attach(const QString &chatId);
    void pass(const QString &chatId, const RunEvent &event);
    void showRequest();
    void call(const QString &operation, QJsonObject arguments);
    void prompt(const QString &text);
    void tell(const QString &type, const QJsonObject &payload) const;
    void fail(const Error &error) const;
    template <typename Value>
    BuiltInAgent::Reply<Value> unlessFailed(std::function<void(const Value &)> then);

    ops::Table &m_table;
    Hub &m_hub;
    BuiltInAgent &m_agent;
    Send m_send;
    BuiltInAgent::IndexJob m_job;
    QString m_chatId;
    QString m_promptId; ///< Until its task has ended.
    QJsonObject m_shownRequest;
    bool m_mayHaveChanged = false; ///< Otherwise the run's diff is an earlier task's.
};

} // namespace cr::control
