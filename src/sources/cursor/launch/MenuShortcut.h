#pragma once

#include "platform/Shortcut.h"
#include "settings/SettingsStore.h"

namespace cr::cursor {

/// "Cursor with remote control". It goes through `cursor-remote --start-cursor`, which looks at the version
/// each time: with the flag written into it, an update would leave a shortcut that starts nothing.
Shortcut menuShortcut(const SettingsStore &settings, const QString &program);

} // namespace cr::cursor
