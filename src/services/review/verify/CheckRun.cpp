#include "services/review/verify/CheckRun.h"

#include "base/Masking.h"
#include "libs/git/Fingerprint.h"
#include "libs/text/Invisibles.h"

namespace cr {
namespace {

constexpr qsizetype maxKeptOutputLength = 8'000;
constexpr qsizetype maxOwnFilesKept = 2'000;
constexpr qsizetype maxFilesNamed = 3;

QString namesOfFiles(const QStringList &paths)
{
    const qsizetype others = paths.size() - maxFilesNamed;
    return withInvisiblesShown(paths.mid(0, maxFilesNamed).join(", ")) +
           (others > 0 ? QString(" and %1 more").arg(others) : QString());
}

} // namespace

CheckRun::CheckRun(Verdict begun, const QStringList &knownOwnFiles)
    : m_verdict(std::move(begun)), m_ownFiles(knownOwnFiles.begin(), knownOwnFiles.end())
{
}

void CheckRun::perform(const process::Location &location, const git::Scratch &scratch,
                       const process::Allowance &allowance)
{
    const auto before = git::Fingerprint::take(location, scratch, allowance.isStopped);
    if (!allowance.isStopped) {
        const auto ending = process::localBackend().runCheck(m_verdict.command, location, allowance);
        m_verdict.exitCode = ending ? ending->exitCode : std::nullopt;
        m_verdict.output = process::abridged(
            ending ? maskSecrets(ending->output.trimmed()) : ending.error().message, maxKeptOutputLength);
    }
    const auto after = before && !allowance.isStopped
                           ? git::Fingerprint::take(location, scratch, allowance.isStopped)
                           : before;
    m_verdict.ending = allowance.isStopped ? Verdict::Ending::Cancelled : Verdict::Ending::Finished;
    if (m_verdict.ending == Verdict::Ending::Cancelled)
        return;
    if (!after) {
        m_verdict.outdateAsUnreadable(after.error());
        return;
    }
    m_verdict.fingerprint = after->digest();
    m_changed = after->pathsChangedSince(*before);
    for (const QString &path : m_changed) {
        if (!before->files.contains(path))
            m_ownFiles.insert(path);
    }
    m_ownFiles &= before->untracked + after->untracked;
}

Verdict CheckRun::verdict(bool hasAgentWorked) const
{
    Verdict verdict = m_verdict;
    QStringList foreign = m_changed;
    if (!hasAgentWorked) {
        foreign.removeIf([this](const QString &path) { return m_ownFiles.contains(path); });
        verdict.ownFiles = m_ownFiles.values().mid(0, maxOwnFilesKept);
    }
    if (!foreign.isEmpty())
        verdict.outdate(
            QString("Files changed while it ran: %1. Verify again, and add to .gitignore what the "
                    "check itself writes.")
                .arg(namesOfFiles(foreign)));
    else if (!m_changed.isEmpty())
        verdict.note = QString("Written while it ran, and taken for the check's own output: %1.")
                           .arg(namesOfFiles(m_changed));
    return verdict;
}

} // namespace cr
