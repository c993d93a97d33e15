#pragma once

#include "hub/Hub.h"
#include "ports/BuiltInAgent.h"

namespace cr::control {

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

    AgentConsole(Hub &hub, BuiltInAgent &agent, Send send, QObject *parent);
    ~AgentConsole() override;
    Q_DISABLE_COPY_MOVE(AgentConsole)

    void take(const QJsonObject &message);

private:
    void index(bool watches, bool onlyNews);
    void attach(const QString &chatId);
    void pass(const QString &chatId, const RunEvent &event);
    void showRequest();
    void submit(const QString &id, const decltype(Command::what) &what);
    void tell(const QString &type, const QJsonObject &payload) const;
    void fail(const Error &error) const;
    template <typename Value>
    BuiltInAgent::Reply<Value> unlessFailed(std::function<void(const Value &)> then);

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
