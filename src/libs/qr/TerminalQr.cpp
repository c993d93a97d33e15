#include "libs/qr/TerminalQr.h"

#include <QStringList>

#include <qrcodegen.hpp>

namespace cr::qr {

QString toTerminalText(const QString &content, bool withColours)
{
    constexpr int margin = 4; // The quiet zone that scanners need.
    constexpr QStringView blocks = u"\u2588\u2584\u2580 ";
    const auto code =
        qrcodegen::QrCode::encodeText(content.toUtf8().constData(), qrcodegen::QrCode::Ecc::LOW);

    QStringList lines;
    for (int y = -margin; y < code.getSize() + margin; y += 2) {
        QString line;
        for (int x = -margin; x < code.getSize() + margin; ++x)
            line += blocks[(code.getModule(x, y) ? 1 : 0) + (code.getModule(x, y + 1) ? 2 : 0)];
        lines.append(withColours ? "\x1b[97;40m" + line + "\x1b[0m" : line);
    }
    return lines.join(u'\n');
}

} // namespace cr::qr
