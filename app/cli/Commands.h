#pragma once

#include "base/Result.h"

namespace cr::cli {

/// Runs the relay until it is told to stop.
Result<> serve();

// These talk to the running instance, and read no .env: they may run in a folder that an agent can write to.
Result<> pair(bool asJson);
Result<> listDevices(bool asJson);
Result<> renameDevice(const QString &id, const QString &name);
Result<> revokeDevice(const QString &id);
/// Into a pipe it prints the token alone.
Result<> showAlerts(bool asJson);
Result<> testAlerts();
Result<> renewNtfyTopic();
Result<> telegramToken(bool asJson);
Result<> listTelegramUsers(bool asJson);
Result<> removeTelegramUser(const QString &id);
Result<> status(bool asJson);
/// Fails if anything is unavailable.
Result<> doctor(bool asJson);

} // namespace cr::cli
