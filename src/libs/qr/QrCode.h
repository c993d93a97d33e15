#pragma once

#include <QList>
#include <QString>

namespace cr::qr {

/// Rows of modules, true for dark, with the quiet zone that scanners need around them.
using Modules = QList<QList<bool>>;

Modules encode(const QString &content);

} // namespace cr::qr
