#pragma once

#include <QString>

namespace cr {

/// Bytes from the operating system's secure generator.
QByteArray randomBytes(int count);

/// `byteCount` random bytes as unpadded base64url.
QString randomToken(int byteCount);

QString toBase64Url(const QByteArray &bytes);

} // namespace cr
