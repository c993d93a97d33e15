#pragma once

#include "frontends/desktop/Overview.h"

#include <QIcon>

// Drawn afresh for each size, so they are sharp at any scale.
namespace cr::desktop {

QIcon applicationIcon();

/// Each state has its own outline, so colour is never the only sign.
QIcon trayIcon(Overview::State state, int waiting, bool isPaused);

} // namespace cr::desktop
