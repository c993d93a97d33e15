#pragma once

#include "ops/Operation.h"
#include "services/operators/CommandRunner.h"
#include "services/operators/questions/Decisions.h"

#include <QDateTime>
#include <QMap>
#include <QTimer>

namespace cr {

class Database;
class Roster;

struct QuestionTimes {
    /// Cursor gives up on a call after about a minute.
    std::chrono::milliseconds maxWait = std::chrono::seconds(50);
    /// How long an agent has to call again, before an answer goes to its chat.
    std::chrono::milliseconds nextCallWithin = std::chrono::seconds(20);
};

/// Lets a call wait for the user. A call is short, so a question outlasts it, and the same
/// question asked again joins the first, unless another call is still waiting on that.
class AgentQuestions
{
public:
    /// Acts on the user's answer, whether or not a call is waiting.
    using Resolve = std::function<void(const Action &, const QString &typed, const ops::Reply &)>;

    /// Words a result for an agent that has ended its turn without it.
    using AsPrompt = std::function<QString(const QJsonValue &result)>;

    /// Takes up the answers that an earlier run had yet to pass on.
    AgentQuestions(Decisions &decisions, const Roster &roster, CommandRunner &runner, Database &database,
                   QuestionTimes times = {});

    /// Without `asPrompt`, the question ends soon after its agent has stopped calling.
    void ask(Decisions::UserQuestion question, const ops::Call &call, const Resolve &resolve,
             const ops::Reply &reply, const AsPrompt &asPrompt = {});
    /// Ends that call's wait. Its question stays.
    void cancel(const Project &project, const QJsonValue &callId);
    /// Drops this result, if it is being kept for that question.
    void forget(const Decisions::UserQuestion &question, const QJsonObject &result);

private:
    struct Open {
        QString key;
        QString projectKey;
        QString chatId;
        QString decisionId;
        AsPrompt asPrompt;
        QString prompt; ///< Its result, if that can go as a prompt. Only then is it stored.
        QDateTime expiry;
        QJsonValue requestId;
        QPointer<QObject> connection;
        ops::Reply reply;
        std::optional<ops::Response> result; ///< Kept for the next call.
        QTimer timer;                        ///< Ends the wait, and then looks after what is left.

        bool isAwaited() const { return reply && connection; }
    };

    Result<int> findOrOpen(Decisions::UserQuestion question, const Resolve &resolve);
    Open &add(int number);
    void remove(int number);
    void storeAnswers() const;
    void conclude(int number, const ops::Response &result);
    void timeOut(int number);
    bool sendAsPrompt(const Open &open);

    Decisions &m_decisions;
    const Roster &m_roster;
    CommandRunner &m_runner;
    Database &m_database;
    QuestionTimes m_times;
    QMap<int, std::shared_ptr<Open>> m_open;
    int m_lastNumber = 0;
};

} // namespace cr
