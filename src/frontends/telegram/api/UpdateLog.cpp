#include "frontends/telegram/api/UpdateLog.h"

#include "base/Clock.h"
#include "base/Logging.h"
#include "frontends/telegram/api/Joiner.h"

#include <QJsonArray>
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

void UpdateLog::seal(const QList<Update> &parts)
{
    const QString replace = "UPDATE telegram_updates SET unfinished = ? WHERE id = ?";
    warnIfFailed(m_database.transaction([&]() -> Result<> {
        QStringList texts;
        for (const Update &part : parts) {
            const auto rows =
                m_database.query("SELECT unfinished FROM telegram_updates WHERE id = ?", {part.id});
            if (!rows)
                return rows.error();
            texts.append(rows->value(0).value(0).toString());
            if (Result<> emptied = m_database.run(replace, {QString(""), part.id}); !emptied)
                return emptied;
        }
        return m_database.run(replace, {QString(u'[' + texts.join(u',') + u']'), parts.first().id});
    }));
}

QList<Update> UpdateLog::unfinished(const Identity &bot)
{
    QList<Update> updates;
    for (const QSqlRecord &row :
         m_database.rowsOrNone("SELECT * FROM telegram_updates WHERE unfinished <> '' ORDER BY sequence")) {
        const QJsonDocument stored = QJsonDocument::fromJson(row.value("unfinished").toString().toUtf8());
        QList<Update> parts;
        for (const QJsonValue part : stored.array())
            parts.append(readUpdate(part, bot));
        Update update = parts.isEmpty() ? readUpdate(stored.object(), bot) : joinUpdates(parts);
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
