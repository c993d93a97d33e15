#pragma once

#include "hub/Hub.h"
#include "sources/agent/Folders.h"
#include "sources/agent/RunTranscript.h"
#include "sources/agent/loop/Task.h"

#include <QTimer>

namespace cr::agent {

/// What all chats share. It outlives them.
struct AgentChatContext {
    Hub &hub;
    ChatSource &source;
    Folders &folders;
    llm::Client &model;
    workspace::ChangeReader &changes;
    std::function<QString(const Folder &)> checkCommandIn;
};

/// One run as a chat: starts its tasks, shows them in the roster, and asks their questions in the inbox.
class AgentChat : public QObject, private RequestOwner
{
    Q_OBJECT

public:
    AgentChat(const AgentChatContext &context, RunFolder folder, RunTranscript transcript);
    ~AgentChat() override;
    Q_DISABLE_COPY_MOVE(AgentChat)

    static QString idOf(const QString &runId) { return "agent-" + runId; }
    QString id() const { return idOf(m_folder.id()); }
    const RunFolder &folder() const { return m_folder; }
    const RunTranscript &transcript() const { return m_transcript; }
    bool isBusy() const { return m_claim != nullptr; }

    /// Those of the command line that is attached, or none.
    void setOverrides(const std::optional<BuiltInAgent::Overrides> &overrides);
    bool isAttached() const { return m_overrides.has_value(); }
    void take(const PromptJob &job);
    void stop();
    void publish();

signals:
    void happened(const cr::RunEvent &event);

private:
    struct Waiting {
        Request request; ///< With its handles.
        Worker::Reply<QString> reply;
    };

    void answer(const Request &request, const Action &action, const QString &typed,
                ActionCallback acted) override;

    Result<> begin(const QString &prompt);
    void askForTrust(const std::function<void()> &then);
    void work(const QString &prompt);
    void end(const Result<Judgement> &judgement);
    void permit(Request request, const Worker::Reply<QString> &reply);
    void wait(Request request, const Worker::Reply<QString> &reply);
    void show(const RunEvent &event);
    void record(const RunEvent &event);
    AgentStatus status() const;
    QList<Request> requests() const;

    const AgentChatContext &m_context;
    RunFolder m_folder;
    RunTranscript m_transcript;
    TaskContext m_taskContext;
    std::optional<BuiltInAgent::Overrides> m_overrides;
    QString m_distrusted; ///< The fingerprint that the user has said no to.
    bool m_autoApproves = false;
    QString m_modelName;
    QString m_activity;
    QString m_error;
    QString m_errorKey; ///< Of its request in the inbox, until that is answered.
    std::optional<Waiting> m_waiting;
    QTimer m_nextFrame;
    std::shared_ptr<QLockFile> m_claim;
    std::unique_ptr<Worker> m_worker; ///< Last, since its job uses the others.
};

} // namespace cr::agent
