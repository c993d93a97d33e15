#pragma once

#include "base/Result.h"
#include "libs/process/Location.h"

#include <QStringList>

#include <atomic>
#include <chrono>

namespace cr::process {

struct Job {
    QString program;
    QStringList arguments;
    QString folder;
    QByteArray input;
};

struct Allowance {
    std::chrono::seconds time;
    const std::atomic_bool &isStopped;
    qsizetype maxOutputBytes = 200'000; ///< Beyond that, its middle is left out.
};

struct Ending {
    std::optional<int> exitCode; ///< None if it was ended. The output's last line then says why.
    QString output;              ///< Both streams, without a terminal's codes.
    bool isCut = false;
};

/// What a shell command of several statements ends with.
enum class Steps {
    LastDecides,
    AllMustPass, ///< The first failure that it does not handle, with `||` or `if`, ends it.
};

/// Where commands run. They get none of our keys, and nothing that they start outlives them. Every call
/// blocks, and any thread may make one.
class Backend
{
public:
    virtual ~Backend() = default;

    /// What to tell a model: "bash", or which PowerShell it is.
    virtual QString shellName() const = 0;
    virtual Result<Ending> runShell(const QString &command, const Location &location,
                                    const Allowance &allowance) const = 0;
    /// The same with Steps::AllMustPass.
    virtual Result<Ending> runCheck(const QString &command, const Location &location,
                                    const Allowance &allowance) const = 0;
    virtual Result<Ending> run(const Job &job, const Allowance &allowance) const = 0;
};

const Backend &localBackend();
/// For `AGENCY_DEFAULT_BACKEND`.
Result<const Backend *> backendNamed(const QString &name);

/// If it is too long: its start and more of its end, where a command sums up, with a note between.
QString abridged(const QString &text, qsizetype maxSize);

} // namespace cr::process
