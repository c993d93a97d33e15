#include "libs/qr/QrCode.h"

#include <qrcodegen.hpp>

namespace cr::qr {

Modules encode(const QString &content)
{
    constexpr int margin = 4;
    const auto code =
        qrcodegen::QrCode::encodeText(content.toUtf8().constData(), qrcodegen::QrCode::Ecc::LOW);
    Modules rows;
    for (int y = -margin; y < code.getSize() + margin; ++y) {
        QList<bool> &row = rows.emplace_back();
        for (int x = -margin; x < code.getSize() + margin; ++x)
            row.append(code.getModule(x, y));
    }
    return rows;
}

} // namespace cr::qr
