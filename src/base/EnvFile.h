#pragma once

#include "base/Result.h"

#include <QList>

namespace cr {

struct EnvEntry {
    QString name; ///< In upper case.
    QString value;
    int line = 0;
};

/// Parses `NAME=value` lines, with comments, quotes and a shell's `export`, `set` or `$env:` in front.
/// Backslashes and dollar signs are literal, because Windows paths are full of them.
/// `fileName` is only for error messages.
Result<QList<EnvEntry>> parseEnvFile(const QString &text, const QString &fileName);

} // namespace cr
