#pragma once

#include <QStringList>

namespace cr {

/// A `.env` may also hold other programs' settings, so there only a name that is nearly one of ours counts.
enum class SettingsFileUse { OursAlone, Shared };

/// A sentence for each line of the file that sets no setting of ours. Nothing if it cannot be read.
QStringList unknownSettingsIn(const QString &path, SettingsFileUse use);

} // namespace cr
