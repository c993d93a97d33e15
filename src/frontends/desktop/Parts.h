#pragma once

#include "base/SettingsStore.h"
#include "hub/Hub.h"
#include "services/access/Access.h"
#include "services/access/PhoneAddress.h"
#include "services/access/TelegramBot.h"
#include "services/access/TelegramUsers.h"
#include "services/alerts/Alerts.h"

namespace cr::desktop {

/// What the desktop presents. All of it outlives the desktop.
struct Parts {
    Hub &hub;
    Access &access;
    PhoneAddress &address;
    Alerts &alerts;
    TelegramUsers &telegramUsers;
    TelegramBot &bot;
    SettingsStore &settings;
    SetupCheck checks;
};

/// How the event log names whoever is at the desk.
inline constexpr char deskActor[] = "This computer";

} // namespace cr::desktop
