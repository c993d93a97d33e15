#pragma once

#include "frontends/mcp/ToolList.h"
#include "services/operators/questions/Decisions.h"

#include <QMap>
#include <QTimer>

namespace cr::mcp {

/// Ends a tool call. Call it once.
using Reply = std::function<void(const Result<QJsonObject> &)>;

/// Lets a call wait for the user. Cursor gives a call five minutes, so a question outlasts it, and the same
/// question asked again joins the first, unless another call is still waiting on that.
class Questions
{
public:
    /// Acts on the user's answer, whether or not a call is waiting.
    using Resolve = std::function<void(const Action &, const QString &typed, const Reply &)>;

    explicit Questions(Decisions &decisions) : m_decisions(decisions) {}

    void ask(Decisions::UserQuestion question, const ToolCall &call, const Resolve &resolve,
             const Reply &reply);
    /// Ends that call's wait. Its question stays.
    void cancel(const Project &project, const QJsonValue &callId);
    /// Drops this result, if it is being kept for that question.
    void forget(const Decisions::UserQuestion &question, const QJsonObject &result);

private:
    struct Open {
        QString key;
        QString projectKey;
        QString decisionId;
        ToolCall call;
        Reply reply;
        std::optional<Result<QJsonObject>> result; ///< Kept for the next call.
        QTimer timer;                              ///< Ends the wait, and later the question.

        bool isAwaited() const { return reply && call.exchange; }
    };

    Result<int> findOrOpen(Decisions::UserQuestion question, const Resolve &resolve);
    void conclude(int number, const Result<QJsonObject> &result);
    void timeOut(int number);

    Decisions &m_decisions;
    QMap<int, std::shared_ptr<Open>> m_open;
    int m_lastNumber = 0;
};

} // namespace cr::mcp
