#pragma once

#include "hub/Hub.h"
#include "services/alerts/Alerting.h"
#include "storage/Secrets.h"

namespace cr::test {

/// The alert service, on a computer that has no keychain.
struct AlertingScene : Keychain {
    Secrets secrets;
    Alerting alerting;

    AlertingScene(const Hub &hub, Database &database, const SettingsStore &settings)
        : secrets(settings.current().dataDir, *this),
          alerting(hub, database, settings, secrets, [] { return QUrl(); })
    {
    }

    void read(const QString &, Reply reply) override { reply(Status::Missing, {}); }
    void write(const QString &, const QString &, Reply reply) override { reply(Status::Missing, {}); }
    void erase(const QString &, Reply reply) override { reply(Status::Missing, {}); }
};

} // namespace cr::test
