#pragma once

#include <QString>

namespace cr {

/// A name that a stranger chose, as one short line with nothing invisible in it.
QString cleanName(QString name, const QString &ifEmpty);

} // namespace cr
