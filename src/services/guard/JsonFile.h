#pragma once

#include "base/Result.h"

#include <QJsonObject>

// State that a hook or the uninstaller needs too, and so cannot be in the database of the running instance.
namespace cr {

/// Empty if there is no such file.
Result<QJsonObject> readJsonFile(const QString &path);
/// An undefined value removes the key.
Result<> putInJsonFile(const QString &path, const QString &key, const QJsonValue &value);

} // namespace cr
