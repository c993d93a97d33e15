#pragma once

#include "model/Check.h"

// The checks of parts that lie below the model, or know nothing of set-up.
namespace cr {

class Database;
class Outbox;
class Secrets;
class SettingsStore;

Check settingsCheck(const SettingsStore &settings);
Check storageCheck(Database &database);
Check pauseCheck(const Outbox &outbox);
Check secretsCheck(Secrets &secrets);

} // namespace cr
