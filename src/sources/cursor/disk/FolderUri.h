#pragma once

#include "model/Folder.h"

#include <QJsonObject>

namespace cr::cursor {

/// From a URI as Cursor keeps it: `{scheme, authority, path}`, or in its database perhaps only `{fsPath}`.
Folder folderAt(const QJsonObject &uri);

} // namespace cr::cursor
