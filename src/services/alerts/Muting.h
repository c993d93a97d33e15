#pragma once

#include "settings/SettingsStore.h"

// When the user wants no alerts: for some projects, and in some hours.
namespace cr {

class Roster;

bool isMuted(const Settings &settings, const QString &project);
/// Those that are open in Cursor, and those that are muted, in the order of the alphabet.
QStringList projectsToChooseFrom(const Settings &settings, const Roster &roster);
Result<> setMuted(SettingsStore &settings, const QString &project, bool muted);
bool isQuietAt(const Settings &settings, const QDateTime &time);

} // namespace cr
