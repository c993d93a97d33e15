#pragma once

#include "frontends/telegram/api/Update.h"
#include "storage/Database.h"

#include <QObject>

namespace cr::telegram {

/// Keeps each update on disk from before Telegram is told that we have it until we are done with it.
/// Afterwards only its id is kept, for a while, so that one which comes twice is known.
class UpdateLog : public QObject
{
public:
    explicit UpdateLog(Database &database);

    /// Gives the update its ticket. False if it has been here before.
    Result<bool> keep(Update &update, const QJsonValue &json);
    /// Stores the parts as one update, under the first's id, so that after a crash it comes again with
    /// exactly these. Otherwise a part could be sent twice, or hide behind an id that has been used.
    void seal(const QList<Update> &parts);
    /// What an earlier run left, oldest first.
    QList<Update> unfinished(const Identity &bot);

private:
    std::shared_ptr<void> ticketFor(qint64 updateId);

    Database &m_database;
};

} // namespace cr::telegram
