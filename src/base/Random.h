#pragma once

#include <QString>

namespace cr {

/// Bytes from the operating system's secure generator.
QByteArray randomBytes(int count);

/// `byteCount` random bytes as unpadded base64url.
QString randomToken(int byteCount);

QString toBase64Url(const QByteArray &bytes);
/// Empty if it is not base64url.
QByteArray fromBase64Url(const QString &text);

} // namespace cr
