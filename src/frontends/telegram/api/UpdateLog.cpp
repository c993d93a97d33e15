#include "frontends/telegram/api/UpdateLog.h"

#include "base/Clock.h"
#include "base/Logging.h"

#include <QJsonDocument>
#include <QPointer>

namespace cr::telegram {

UpdateLog::UpdateLog(Database &database) : m_database(database) {}

Result<bool> UpdateLog::keep(Update &update, const QJsonValue &json)
{
    constexpr int keptIds = 500;
    const auto known = m_database.query("SELECT 1 FROM telegram_updates WHERE id = ?", {update.id});
    if (!known)
        return known.error();
    if (!known->isEmpty())
        return false;
    const auto kept = m_database.transaction([&] {
        const QString text = QString::fromUtf8(QJsonDocument(json.toObject()).toJson(QJsonDocument::Compact));
        const auto added =
            m_database.run("INSERT INTO telegram_updates (id, written_at, unfinished) VALUES (?, ?, ?)",
                           {update.id, toIsoTime(update.writtenAt), text});
        return added ? m_database.run("DELETE FROM telegram_updates WHERE unfinished = '' AND"
                                      " sequence <= (SELECT max(sequence) FROM telegram_updates) - ?",
                                      {keptIds})
                     : added;
    });
    if (!kept)
        return kept.error();
    update.ticket = ticketFor(update.id);
    return true;
}

QList<Update> UpdateLog::unfinished(const Identity &bot)
{
    QList<Update> updates;
    for (const QSqlRecord &row :
         m_database.rowsOrNone("SELECT * FROM telegram_updates WHERE unfinished <> '' ORDER BY sequence")) {
        Update update =
            readUpdate(QJsonDocument::fromJson(row.value("unfinished").toString().toUtf8()).object(), bot);
        update.writtenAt = fromIsoTime(row.value("written_at").toString());
        update.ticket = ticketFor(row.value("id").toLongLong());
        updates.append(update);
    }
    return updates;
}

/// A ticket that outlives the log finishes nothing: its update was cut short.
std::shared_ptr<void> UpdateLog::ticketFor(qint64 updateId)
{
    return {this, [self = QPointer(this), updateId](void *) {
                if (self)
                    warnIfFailed(self->m_database.run(
                        "UPDATE telegram_updates SET unfinished = '' WHERE id = ?", {updateId}));
            }};
}

} // namespace cr::telegram
