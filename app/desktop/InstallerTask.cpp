#include "app/desktop/InstallerTask.h"

#include "platform/Firewall.h"
#include "services/guard/integration/Integration.h"
#include "storage/Secrets.h"

#include <QCoreApplication>

namespace cr::desktop {
namespace {

/// The keychain's entries have random names, so nothing could find them once the data folder has gone.
Result<> forgetSecrets(const QString &dataDir, Keychain &keychain)
{
    Secrets secrets(dataDir, keychain);
    for (const QString &name : secrets.names()) {
        std::optional<Result<>> removed;
        secrets.remove(name, [&removed](const Result<> &result) { removed = result; });
        while (!removed)
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        if (!*removed)
            return *removed;
    }
    return {};
}

} // namespace

Result<> runInstallerTask(const QString &task, const QString &dataDir, Keychain &keychain)
{
    if (task == "allow-firewall")
        return firewall::allow(QCoreApplication::applicationFilePath());
    if (task == "remove-firewall")
        return firewall::removeRule(QCoreApplication::applicationFilePath());
    if (task == "remove-hooks")
        return Integration(dataDir).removeEverywhere();
    if (task == "forget-secrets")
        return forgetSecrets(dataDir, keychain);
    return Error{"usage",
                 "--installer-task takes allow-firewall, remove-firewall, remove-hooks or forget-secrets."};
}

} // namespace cr::desktop
