#pragma once

#include "libs/process/Process.h"

// Reaching a WSL distribution from Windows. `wsl` is the path of wsl.exe. A call blocks.
namespace cr::process {

/// wsl.exe takes quotes around a name for a part of it, so the name must need none.
bool isPlainWslName(const QString &distribution);

/// Runs the program that the first argument names. It starts the distribution if that is stopped.
Result<Output> runInWsl(const QString &wsl, const QString &distribution, Invocation invocation,
                        const Timeout &timeout);
/// For a program there that has failed.
Error wslRefusal(const QString &distribution, const Output &output);

enum class WslState { Any, Running };
/// Empty if they cannot be listed. It starts none of them.
QStringList listWslDistributions(const QString &wsl, WslState state, const Timeout &timeout);

} // namespace cr::process
