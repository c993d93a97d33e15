#pragma once

#include <QString>

namespace cr::qr {

/// A QR code in block characters, two modules to a line. The blocks are the light modules: `withColours`
/// makes that true in any terminal, and without it the background must be dark.
QString toTerminalText(const QString &content, bool withColours);

} // namespace cr::qr
