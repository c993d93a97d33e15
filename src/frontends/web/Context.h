#pragma once

#include "hub/Hub.h"
#include "ops/Table.h"
#include "services/access/network/Https.h"
#include "services/access/network/PhoneAddress.h"
#include "services/access/pairing/Access.h"
#include "settings/SettingsStore.h"

namespace cr::web {

/// What the web front end is given. All of it outlives the front end.
struct Context {
    ops::Table &operations;
    const Hub &hub;
    Access &access;
    PhoneAddress &address;
    Https &https;
    SettingsStore &settings;
};

} // namespace cr::web
