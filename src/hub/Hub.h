#pragma once

#include "hub/EventLog.h"
#include "hub/Inbox.h"
#include "hub/Outbox.h"
#include "hub/Roster.h"

namespace cr {

/// The hub's four parts. It must outlive every source, service and front end.
struct Hub {
    /// Builds the hub on what `database` holds from earlier runs.
    static Result<std::unique_ptr<Hub>> open(Database &database, const Timing &timing = {});

    Roster roster;
    Inbox inbox;
    EventLog events;
    Outbox outbox;

private:
    Hub(Database &database, const QByteArray &handleKey, const Timing &timing);
};

} // namespace cr
