#pragma once

#include <QString>

namespace cr {

/// The name of the local socket that belongs to `dataDir`, however its path is spelled.
QString localSocketName(const QString &dataDir);

} // namespace cr
