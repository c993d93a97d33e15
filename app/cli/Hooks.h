#pragma once

#include <QStringList>

namespace cr::cli {

/// Cannot fail: Cursor takes exit code 2, or anything but JSON, for a refusal of every command.
void runHook(const QStringList &words);

} // namespace cr::cli
