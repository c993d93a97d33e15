#pragma once

#include "sources/agent/loop/RoundPlan.h"
#include "sources/agent/tools/Tools.h"

namespace cr::agent {

struct Judgement {
    QString status; ///< PASS, FAIL or BLOCKED.
    QString summary;
    QStringList met;     ///< The checks that hold, each with what shows it.
    QStringList missing; ///< The others, and the commands that fail.
    QString nextAction;
    /// Only unmet checks are against it, so a model may be asked why.
    bool wantsAdvice = false;

    /// The verifier's model may say what to do next, or that nothing can be done. It cannot make a PASS.
    void takeAdvice(const QString &answer);
};

QJsonObject toJson(const Judgement &judgement);

/// What one task's tools have really done, and the rules that judge it.
class Evidence
{
public:
    struct RoundEnd {
        std::optional<QString> answer; ///< None if the steps ran out.
        bool hasDiff = false;
        QString root;
    };

    /// What the commands named in `checks` write, such as a report, voids no other check.
    void beginRound(const QList<AcceptanceCheck> &checks);
    /// What has passed on other files proves nothing.
    void noteEffect(const QString &command, bool mayHaveChangedFiles);
    void note(ToolLevel level, const Step &step, const ToolOutput &output);
    /// A mistake that a later call of its level mends does not count, and nor does one in reading.
    void noteMistake(ToolLevel level, const QString &message);
    void noteRefusal(const QString &reason) { m_refusal = reason; }

    bool isRefused() const { return !m_refusal.isEmpty(); }
    /// Empty if files have changed since.
    const QString &lastCommand() const { return m_lastCommand; }

    Judgement judge(const QList<AcceptanceCheck> &checks, const RoundEnd &end) const;

private:
    struct Success {
        AcceptanceCheck check;
        QString words;
    };

    /// What shows that it is met; nothing if it is not.
    std::optional<QString> proofOf(const AcceptanceCheck &check, const RoundEnd &end) const;

    QList<AcceptanceCheck> m_checks;
    QString m_refusal;
    QMap<ToolLevel, QString> m_mistakes;
    QMap<QString, Finding> m_failures; ///< By topic. They outlast the round.
    QStringList m_replaced;            ///< Failures after which only another version has passed.
    QList<Success> m_successes;        ///< Since the last change.
    QString m_lastCommand;
};

} // namespace cr::agent
