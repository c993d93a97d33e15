#pragma once

#include "base/Result.h"

#include <QStringList>

// The two commands that run in a user's project. Each takes the words after its name.
namespace cr::cli {

/// Cannot fail: Cursor takes exit code 2, or anything but JSON, for a refusal of every command.
void runHook(const QStringList &words);
Result<> integrate(QStringList words);

} // namespace cr::cli
