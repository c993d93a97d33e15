#pragma once

#include "libs/git/Host.h"
#include "libs/process/Backend.h"
#include "services/review/verify/Verdict.h"

namespace cr {

/// One run of a check command, between two fingerprints of its folder.
class CheckRun
{
public:
    /// `knownOwnFiles` are those that earlier runs have made.
    CheckRun(Verdict begun, const QStringList &knownOwnFiles);

    /// It blocks.
    void perform(const process::Location &location, const git::Scratch &scratch,
                 const process::Allowance &allowance);
    /// Nothing tells who changed a file while the check ran. A new, untracked one is taken for the check's
    /// own, such as a report, unless an agent was at work. Any other change outdates the verdict.
    Verdict verdict(bool hasAgentWorked) const;

private:
    Verdict m_verdict;
    QSet<QString> m_ownFiles;
    QStringList m_changed;
};

} // namespace cr
