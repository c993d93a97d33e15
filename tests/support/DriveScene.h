#pragma once

#include "services/guard/Guard.h"
#include "services/operators/Drive.h"
#include "support/AlertingScene.h"

namespace cr::test {

/// Drive, on the real guard and alerts, with no model.
struct DriveScene {
    llm::Client model;
    Drive drive;

    DriveScene(Hub &hub, Database &database, SettingsStore &settings, Guard &guard, AlertingScene &alerts)
        : model(settings.current(), alerts.secrets, database),
          drive(hub, database, settings, guard, model,
                {std::bind_front(&Alerts::silences, &alerts.alerting.alerts),
                 std::bind_front(&Alerts::raiseMessage, &alerts.alerting.alerts)})
    {
    }
};

} // namespace cr::test
