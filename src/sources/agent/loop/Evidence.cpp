#include "sources/agent/loop/Evidence.h"

#include <QFileInfo>

namespace cr::agent {
namespace {

constexpr qsizetype maxFindingLength = 300;

QString inBrief(const QString &text)
{
    return workspace::abridged(text, maxFindingLength).simplified();
}

} // namespace

void Judgement::takeAdvice(const QString &answer)
{
    const QJsonObject advice = objectIn(answer);
    if (advice["status"] == "BLOCKED") {
        status = "BLOCKED";
        summary += " The verifier's model sees no way on: " + inBrief(advice["summary"].toString());
    }
    if (advice["status"] != "PASS" && !advice["nextAction"].toString().isEmpty())
        nextAction = inBrief(advice["nextAction"].toString());
}

QJsonObject toJson(const Judgement &judgement)
{
    return {{"status", judgement.status},
            {"summary", judgement.summary},
            {"evidence", QJsonArray::fromStringList(judgement.met)},
            {"missingChecks", QJsonArray::fromStringList(judgement.missing)},
            {"nextAction", judgement.nextAction}};
}

void Evidence::beginRound(const QList<AcceptanceCheck> &checks)
{
    m_checks = checks;
    m_mistakes.clear();
}

void Evidence::noteEffect(const QString &command, bool mayHaveChangedFiles)
{
    if (!command.isEmpty() && m_checks.contains(AcceptanceCheck{proof::shell, command}))
        return;
    if (mayHaveChangedFiles)
        m_lastCommand.clear();
    // Data is often in files that git ignores, and checking it again needs no approval.
    m_successes.removeIf([&](const Success &success) {
        return mayHaveChangedFiles || (!command.isEmpty() && success.check.type == proof::tables);
    });
}

void Evidence::note(ToolLevel level, const Step &step, const ToolOutput &output)
{
    // A preview mends nothing.
    if (level != ToolLevel::Write || !step.edits.isEmpty())
        m_mistakes.remove(level);
    if (!step.command.isEmpty())
        m_lastCommand = step.command;

    const QString subject = step.action + u' ' + inBrief(step.subject);
    // Passes first, so that of two checks on one topic in one call, the failure stands.
    for (const Finding &finding : output.findings) {
        const Finding earlier = finding.failure.isEmpty() ? m_failures.take(finding.topic) : Finding();
        if (!earlier.failure.isEmpty() && earlier.version != finding.version)
            m_replaced.append(earlier.failure);
    }
    for (const Finding &finding : output.findings) {
        if (!finding.failure.isEmpty())
            m_failures.insert(finding.topic,
                              {finding.topic, finding.version, subject + ": " + inBrief(finding.failure)});
    }
    if (!step.proves.isEmpty() && !output.hasFailed())
        m_successes.prepend(
            {{step.proves, step.command}, step.command.isEmpty() ? subject : subject + ": exit code 0"});
}

void Evidence::noteMistake(ToolLevel level, const QString &message)
{
    if (level != ToolLevel::Read)
        m_mistakes.insert(level, inBrief(message));
}

Judgement Evidence::judge(const QList<AcceptanceCheck> &checks, const RoundEnd &end) const
{
    Judgement judgement{.status = "FAIL"};
    for (const Finding &finding : m_failures)
        judgement.missing.append(finding.failure);
    for (const AcceptanceCheck &check : checks) {
        if (const auto shown = proofOf(check, end))
            judgement.met.append(*shown);
        else
            judgement.missing.append(check.describe());
    }
    if (isRefused()) {
        judgement.status = "BLOCKED";
        judgement.summary = m_refusal;
    } else if (!m_failures.isEmpty()) {
        judgement.summary = "Something failed, and has not passed since.";
        judgement.nextAction = "Fix the cause, then run again what failed: a shell command word for word.";
    } else if (!end.answer) {
        judgement.summary = "The round ran out of steps before there was an answer.";
        judgement.nextAction = "Go on from where the work stands.";
    } else if (!m_mistakes.isEmpty()) {
        judgement.summary = "A call went wrong, and was not made good: " + m_mistakes.first();
        judgement.nextAction = "Make that call again, corrected.";
    } else if (!judgement.missing.isEmpty()) {
        judgement.summary = "Not every check is met.";
        judgement.nextAction = "Meet the missing checks.";
        judgement.wantsAdvice = true;
    } else {
        judgement.status = "PASS";
        judgement.summary = "Every check is met.";
        if (!m_replaced.isEmpty())
            judgement.summary +=
                " This failed, and only something rewritten has passed since: " + m_replaced.join(u' ');
    }
    return judgement;
}

std::optional<QString> Evidence::proofOf(const AcceptanceCheck &check, const RoundEnd &end) const
{
    const auto describedIf = [&check](bool holds) {
        return holds ? std::optional(check.describe()) : std::nullopt;
    };
    if (check.type == proof::answer)
        return describedIf(!end.answer.value_or(QString()).trimmed().isEmpty());
    if (check.type == proof::diff)
        return describedIf(end.hasDiff);
    if (check.type == proof::artifact) {
        const auto path = workspace::resolveInside(end.root, check.subject, workspace::Use::Read);
        return describedIf(path && QFileInfo(path->absolute).isFile());
    }
    for (const Success &success : m_successes) {
        if (success.check.type == check.type &&
            (check.subject.isEmpty() || check.subject == success.check.subject))
            return success.words;
    }
    return std::nullopt;
}

} // namespace cr::agent
