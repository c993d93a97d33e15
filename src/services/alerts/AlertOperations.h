#pragma once

#include "ops/Table.h"

namespace cr {

struct Alerting;
class Roster;
class SettingsStore;

/// `pageUrl` gives the address of the phone page.
void addAlertOperations(ops::Table &table, Alerting &alerting, SettingsStore &settings, const Roster &roster,
                        const std::function<QUrl()> &pageUrl);

} // namespace cr
