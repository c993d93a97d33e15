#include "libs/qr/TerminalQr.h"

#include "libs/qr/QrCode.h"

#include <QStringList>

namespace cr::qr {

QString toTerminalText(const QString &content, bool withColours)
{
    constexpr QStringView blocks = u"\u2588\u2584\u2580 ";
    const Modules rows = encode(content);

    QStringList lines;
    for (qsizetype y = 0; y < rows.size(); y += 2) {
        QString line;
        for (qsizetype x = 0; x < rows.size(); ++x)
            line += blocks[(rows[y][x] ? 1 : 0) + (rows.value(y + 1).value(x) ? 2 : 0)];
        lines.append(withColours ? "\x1b[97;40m" + line + "\x1b[0m" : line);
    }
    return lines.join(u'\n');
}

} // namespace cr::qr
