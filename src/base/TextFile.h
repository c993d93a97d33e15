#pragma once

#include "base/Result.h"

namespace cr {

struct DecodedText {
    QString text;               ///< Each line end is "\n", and each invalid byte U+FFFD.
    qsizetype firstBadLine = 0; ///< The first with an invalid byte or a NUL, from 1; 0 if there is none.

    /// The text, or an error that names `path`, the line and the fix.
    Result<QString> checked(const QString &path) const;
};

/// Reads UTF-8, or the encoding that a BOM names.
DecodedText decodeText(const QByteArray &bytes);

/// Replace is only for a file that is never written back, and is still of use with a letter missing.
enum class BadBytes { Refuse, Replace };

/// Reads a small hand-edited file through decodeText().
Result<QString> readTextFile(const QString &path, BadBytes badBytes = BadBytes::Refuse);

/// Native is for a file that the user edits by hand: CRLF on Windows.
enum class LineEnds { AsGiven, Native };

/// Writes UTF-8, for the owner only. The old content stays whole unless
/// all of the new is on disk.
Result<> writeTextFile(const QString &path, const QString &text, LineEnds lineEnds = LineEnds::AsGiven);

} // namespace cr
