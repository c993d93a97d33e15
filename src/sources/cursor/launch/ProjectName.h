#pragma once

#include <QJsonObject>
#include <QString>

namespace cr::cursor {

/// From the window's workspace, `{path, isFile}`; without one from its title, which follows the open file.
QString projectName(const QJsonObject &workspace, const QString &windowTitle);

} // namespace cr::cursor
