#pragma once

#include <QString>

namespace cr {

class Roster;

/// Cursor's chat for someone who has chosen none: one on screen, else of those that no window shows, one that
/// waits or works, else the latest. Empty if there is none.
QString chatAtHand(const Roster &roster);

/// The chat on screen in its window. Empty if it has none.
QString chatShownBeside(const QString &chatId, const Roster &roster);

} // namespace cr
