#pragma once

#include "base/Result.h"

#include <QList>

namespace cr {

struct EnvEntry {
    QString name; ///< In upper case.
    QString value;
    int line = 0;
    int lastLine = 0; ///< Later than `line` if a quoted value has several.
};

/// Parses `NAME=value` lines, with comments, quotes and a shell's `export`, `set` or `$env:` in front.
/// Backslashes and dollar signs are literal, because Windows paths are full of them.
/// `fileName` is only for error messages.
Result<QList<EnvEntry>> parseEnvFile(const QString &text, const QString &fileName);

/// `text` with `name` set to `value`, or unset if that is empty. Comments and other lines stay as they are.
Result<QString> withEnvValue(const QString &text, const QString &fileName, const QString &name,
                             const QString &value);

} // namespace cr
