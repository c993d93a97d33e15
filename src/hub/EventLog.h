#pragma once

#include "base/Clock.h"
#include "storage/Database.h"

#include <QJsonObject>

#include <limits>

namespace cr {

class Roster;

struct Event {
    QString kind; ///< As docs/protocol.md lists them.
    QString actor;
    QString chatId;
    QString detail; ///< The command that was answered, or the device's name. Never a prompt's text.
    QString result; ///< "ok", or an outcome's code.
    QDateTime at;
    qint64 sequence = 0; ///< Set by the log: higher for each event.
    QString requestId;   ///< The request that it answers, if any. Not stored.
    QString title;       ///< Set by the log: the chat's then, for when it has closed.
    QString project;     ///< The same.
};

QJsonObject toJson(const Event &event);

/// Who did what: the newest 10,000 events, on disk.
class EventLog
{
public:
    EventLog(Database &database, const Roster &roster, Clock clock);

    /// Stamps and stores the event. A failure is logged, and stops nothing.
    void record(const Event &event);

    /// Newest first, of those whose sequence is below `before`.
    Result<QList<Event>> recent(int count, qint64 before = std::numeric_limits<qint64>::max()) const;
    /// Newest first.
    Result<QList<Event>> ofChat(const QString &chatId, int count) const;
    /// For a chat that has got its real id.
    void moveChat(const QString &provisionalId, const QString &chatId);

private:
    Result<QList<Event>> newestWhere(const QString &condition, const QVariant &value, int count) const;

    Database &m_database;
    const Roster &m_roster;
    Clock m_clock;
};

} // namespace cr
