#pragma once

#include "hub/EventLog.h"
#include "hub/Inbox.h"
#include "hub/Outbox.h"
#include "hub/Roster.h"

namespace cr {

/// The hub's parts. It must outlive every source, service and front end.
struct Hub {
    /// Builds the hub on what `database` holds from earlier runs.
    static Result<std::unique_ptr<Hub>> open(Database &database, const Timing &timing = {});

    /// Reports a chat and its source's requests in it. Listeners hear of neither until both are in place.
    void publish(ChatSource *source, Chat chat, const Messages &messages, RequestOwner *owner,
                 const QList<Request> &requests);
    /// The same for a chat that has gone.
    void withdraw(const QString &chatId, RequestOwner *owner);

    Roster roster;
    Inbox inbox;
    EventLog events;
    OutcomeStore outcomes;
    Outbox outbox;

private:
    Hub(Database &database, const QByteArray &handleKey, const Timing &timing);
};

} // namespace cr
