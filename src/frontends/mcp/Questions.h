#pragma once

#include "services/operators/Decisions.h"

#include <QHash>
#include <QJsonObject>
#include <QTimer>

namespace cr::mcp {

/// Ends a tool call. Call it once.
using Reply = std::function<void(const Result<QJsonObject> &)>;

/// Lets a call wait for the user. Cursor gives a call five minutes, so a question outlasts it, and the same
/// question asked again joins the first.
class Questions
{
public:
    /// Acts on the user's answer, whether or not a call is waiting.
    using Resolve = std::function<void(const Action &, const QString &typed, const Reply &)>;

    explicit Questions(Decisions &decisions) : m_decisions(decisions) {}

    void ask(Decisions::Question question, std::chrono::seconds wait, const Resolve &resolve,
             const Reply &reply);

private:
    struct Open {
        QString decisionId;
        Reply waiting;
        std::optional<Result<QJsonObject>> result; ///< Kept for the next call.
        QTimer timer;                              ///< Ends the wait, and later the question.
    };

    void conclude(const QString &key, const Result<QJsonObject> &result);
    void timeOut(const QString &key);

    Decisions &m_decisions;
    QHash<QString, std::shared_ptr<Open>> m_open;
};

} // namespace cr::mcp
