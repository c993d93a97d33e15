#pragma once

#include "hub/Hub.h"
#include "services/alerts/Alerting.h"
#include "storage/Secrets.h"
#include "support/NoKeychain.h"

namespace cr::test {

/// The alert service, on a computer that has no keychain.
struct AlertingScene : NoKeychain {
    Secrets secrets;
    Alerting alerting;

    AlertingScene(const Hub &hub, Database &database, const SettingsStore &settings)
        : secrets(settings.current().dataDir, *this),
          alerting(hub, database, settings, secrets, [] { return QUrl(); })
    {
    }
};

} // namespace cr::test
