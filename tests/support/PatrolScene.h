#pragma once

#include "services/patrol/Patrol.h"

namespace cr::test {

/// Patrol, with a screen that is off until the test says otherwise, and then does only what the test does.
struct PatrolScene : ScreenRoute {
    struct Asked {
        ScreenJob job;
        std::function<void(const ScreenReport &)> done;
    };

    bool isScreenOn = false;
    QList<Asked> screenJobs;
    Patrol patrol;

    PatrolScene(Hub &hub, Database &database, const Settings &settings, const Clock &clock = systemTime)
        : patrol({hub, database, settings, *this, clock})
    {
    }

    bool isOn() const override { return isScreenOn; }
    Check check() const override { return {"ocr"}; }
    void carryOut(ScreenJob job, std::function<void(const ScreenReport &)> done) override
    {
        screenJobs.append({job, done});
    }
};

} // namespace cr::test
