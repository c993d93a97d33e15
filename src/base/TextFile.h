#pragma once

#include "base/Result.h"

namespace cr {

/// Text as any editor saves it: UTF-8, UTF-16 or a Windows code page, with or without a BOM.
/// Every line end becomes "\n".
QString decodeText(const QByteArray &bytes);

/// Reads a small hand-edited file through decodeText().
Result<QString> readTextFile(const QString &path);

/// Writes UTF-8, for the owner only. The old content stays whole unless all of the new is on disk.
Result<> writeTextFile(const QString &path, const QString &text);

} // namespace cr
