#pragma once

#include "base/Result.h"
#include "storage/Keychain.h"

namespace cr::desktop {

/// What the Windows installer leaves to the program: `allow-firewall`, `remove-firewall` or `forget-secrets`.
/// It returns when that is done.
Result<> runInstallerTask(const QString &task, const QString &dataDir, Keychain &keychain);

} // namespace cr::desktop
