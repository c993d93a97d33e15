#pragma once

#include "base/Result.h"
#include "model/Element.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QMap>
#include <QObject>

#include <functional>

namespace cr {

/// docs/agent.md says what each holds.
namespace run_event {
inline constexpr char taskStarted[] = "task_started";
inline constexpr char phaseStarted[] = "phase_started";
inline constexpr char retrieved[] = "context_retrieved";
inline constexpr char notice[] = "notice";
inline constexpr char roundStarted[] = "round_started";
inline constexpr char textDelta[] = "model_text_delta";
inline constexpr char textRestart[] = "model_text_restart";
inline constexpr char modelTurn[] = "model_turn";
inline constexpr char callStarted[] = "tool_call_started";
inline constexpr char approvalPending[] = "approval_pending";
inline constexpr char approvalResolved[] = "approval_resolved";
inline constexpr char callCompleted[] = "tool_call_completed";
inline constexpr char callFailed[] = "tool_call_failed";
inline constexpr char verifierResult[] = "verifier_result";
inline constexpr char finalResult[] = "final_result";
} // namespace run_event

struct RunEvent {
    QString type;
    QJsonObject payload;
};

struct RunSummary {
    QString id;
    QString title;
    QString status; ///< PASS, FAIL, BLOCKED, RUNNING, STOPPED, INTERRUPTED or ERROR.
    QDateTime updatedAt;
};

/// What a run has left, as of its latest task.
struct RunReport {
    RunSummary summary;
    AssistantMessage body; ///< The verdict and the plan.
    std::optional<CodeBlock> diff;
    QStringList artifacts;
};

struct IndexHit {
    QString path;
    int firstLine = 0;
    int lastLine = 0;
    QString source; ///< text, meaning or both.
    double score = 0;
    QString excerpt;
};

QJsonObject toJson(const RunSummary &run);
QJsonObject toJson(const RunReport &report);
QJsonObject toJson(const IndexHit &hit);

/// Our own agent, for what a chat's usual commands do not cover: its chats take prompts, answers and Stop
/// through the outbox like any other. Each reply comes once, perhaps before the call returns.
class BuiltInAgent : public QObject
{
    Q_OBJECT

public:
    template <typename Value>
    using Reply = std::function<void(Result<Value>)>;
    /// Settings from the environment of a command line, by name.
    using Overrides = QMap<QString, QString>;

    struct IndexJob {
        QString folder;
        Overrides overrides;
        QObject *owner = nullptr; ///< Deleting it stops the job, with no reply.
    };

    /// The folders that a device may name, latest first: those seen in Cursor or used from the command line.
    virtual QStringList folders() const = 0;
    virtual void addFolder(const QString &folder) = 0;
    /// Lets the folder's .env.local, as it is now, choose the model. Gives a sentence on what that means.
    virtual Result<QString> setTrusted(const QString &folder, bool isTrusted) = 0;

    /// Gives the chat's id: of a new one, before it returns, or with a `runId`, of that run's.
    virtual void open(const QString &folder, const QString &runId, const Reply<QString> &reply) = 0;
    /// Takes it off the list. Its run stays.
    virtual Result<> close(const QString &chatId) = 0;
    /// For one command line at a time, whose settings hold until it lets go.
    virtual Result<> attach(const QString &chatId, const Overrides &overrides) = 0;
    virtual void detach(const QString &chatId) = 0;

    /// Newest first.
    virtual void listRuns(const QString &folder, const Reply<QList<RunSummary>> &reply) = 0;
    virtual void readReport(const QString &chatId, const Reply<RunReport> &reply) = 0;
    /// Its start, as text.
    virtual void readArtifact(const QString &chatId, const QString &name, const Reply<QString> &reply) = 0;

    /// Replies with a sentence on what was done, which is empty if `onlyNews` and nothing had changed.
    virtual void updateIndex(const IndexJob &job, bool onlyNews, const std::function<void(QString)> &progress,
                             const Reply<QString> &reply) = 0;
    virtual void searchIndex(const IndexJob &job, const QString &query, int limit,
                             const Reply<QList<IndexHit>> &reply) = 0;

signals:
    void happened(const QString &chatId, const cr::RunEvent &event);
};

} // namespace cr
