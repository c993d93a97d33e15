#pragma once

#include "base/Result.h"

#include <QDeadlineTimer>
#include <QMap>
#include <QStringList>

#include <atomic>

namespace cr::process {

/// The protocol's codes for a program that fails or cannot be started. They are named after git, the usual
/// one.
namespace failure {
inline constexpr char gitFailed[] = "git_failed";
inline constexpr char gitMissing[] = "git_missing";
} // namespace failure

/// When a job's programs are given up on.
struct Timeout {
    QDeadlineTimer deadline;
    const std::atomic_bool *isCancelled = nullptr;
};

struct Invocation {
    QStringList arguments;
    QMap<QString, QString> environment; ///< Added to ours, from which git's own variables are removed.
    QByteArray input;
    qsizetype maxOutputBytes = 32'000'000;
    bool mayBeCut = false; ///< The caller has an answer for output beyond that.
};

struct Output {
    int exitCode = 0;
    QByteArray text;
    QByteArray complaint; ///< The end of its standard error.
    bool isCut = false;   ///< It was ended for writing more than `maxOutputBytes`.
};

/// The program's full path, or empty. Left to itself Windows looks in the working folder first, and PATH may
/// name a project's tools, so only absolute entries outside `untrustedFolder` count.
QString findProgram(const QString &name, const QString &untrustedFolder);
QString findFirstProgram(const QStringList &names, const QString &untrustedFolder);

/// Blocks until the program has ended. An exit code is not an error.
Result<Output> runProgram(const QString &program, const Invocation &invocation, const Timeout &timeout);

} // namespace cr::process
