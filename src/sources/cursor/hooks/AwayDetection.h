#pragma once

#include "platform/Screen.h"
#include "settings/Settings.h"

namespace cr::cursor {

/// Whether the user is away from the desk, by the setting `AWAY`. `openScreen` is null without a desktop.
bool isAway(Settings::Away setting, OpenScreen openScreen);

} // namespace cr::cursor
