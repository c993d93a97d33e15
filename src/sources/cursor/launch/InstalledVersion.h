#pragma once

#include <QVersionNumber>

namespace cr::cursor {

/// Of the Cursor that `program` is, or is a link or a script for. Null if the disk does not say, as with an
/// AppImage.
QVersionNumber installedVersion(const QString &program);

} // namespace cr::cursor
