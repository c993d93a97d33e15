#pragma once

#include "hub/Hub.h"
#include "services/access/network/Https.h"
#include "services/access/pairing/Access.h"
#include "services/access/pairing/TelegramBot.h"
#include "services/access/pairing/TelegramUsers.h"
#include "services/alerts/Alerting.h"
#include "services/guard/Guard.h"
#include "services/operators/Drive.h"
#include "settings/SettingsStore.h"

namespace cr {
class BuiltInAgent;
class Patrol;
class Verifier;
} // namespace cr

namespace cr::desktop {

/// What the desktop presents. All of it outlives the desktop.
struct Parts {
    Hub &hub;
    Access &access;
    PhoneAddress &address;
    Https &https;
    Alerting &alerting;
    Guard &guard;
    Drive &drive;
    Patrol &patrol;
    Verifier &verifier;
    BuiltInAgent &agent;
    TelegramUsers &telegramUsers;
    TelegramBot &bot;
    SettingsStore &settings;
    SetupCheck checks;
};

/// How a model tells its view why something failed. Empty if it did not.
inline QString reasonOf(const Result<> &result)
{
    return result ? QString() : result.error().message;
}

/// How the event log names whoever is at the desk.
inline constexpr char deskActor[] = "This computer";

} // namespace cr::desktop
