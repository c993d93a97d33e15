#include "hub/EventLog.h"

#include "base/Logging.h"
#include "base/Masking.h"
#include "hub/Roster.h"
#include "model/ChatStatus.h"

namespace cr {
namespace {
constexpr int keptEvents = 10'000;
constexpr qsizetype maxDetailLength = 2'000;
} // namespace

QJsonObject toJson(const Event &event)
{
    return {{"sequence", event.sequence}, {"at", toIsoTime(event.at)}, {"kind", event.kind},
            {"actor", event.actor},       {"chatId", event.chatId},    {"detail", event.detail},
            {"result", event.result},     {"title", event.title},      {"project", event.project}};
}

EventLog::EventLog(Database &database, const Roster &roster, Clock clock)
    : m_database(database), m_roster(roster), m_clock(std::move(clock))
{
}

void EventLog::record(const Event &event)
{
    const Chat *chat = m_roster.chat(event.chatId);
    const auto append = [&]() -> Result<> {
        auto inserted = m_database.run(
            "INSERT INTO events (at, kind, actor, chat_id, detail, result, title, project) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            {toIsoTime(m_clock()), event.kind, event.actor, event.chatId,
             maskSecrets(event.detail).left(maxDetailLength), event.result,
             chat ? maskSecrets(titleOf(*chat)) : QString(), chat ? chat->project : QString()});
        if (!inserted)
            return inserted;
        return m_database.run("DELETE FROM events WHERE sequence <= last_insert_rowid() - ?", {keptEvents});
    };
    warnIfFailed(m_database.transaction(append, Database::Flush::Later));
}

Result<QList<Event>> EventLog::recent(int count, qint64 before) const
{
    return newestWhere("sequence < ?", before, count);
}

Result<QList<Event>> EventLog::ofChat(const QString &chatId, int count) const
{
    return newestWhere("chat_id = ?", chatId, count);
}

void EventLog::moveChat(const QString &provisionalId, const QString &chatId)
{
    const auto move = [&] {
        return m_database.run("UPDATE events SET chat_id = ? WHERE chat_id = ?", {chatId, provisionalId});
    };
    warnIfFailed(m_database.transaction(move, Database::Flush::Later));
}

Result<QList<Event>> EventLog::newestWhere(const QString &condition, const QVariant &value, int count) const
{
    const auto rows = m_database.query(
        "SELECT * FROM events WHERE " + condition + " ORDER BY sequence DESC LIMIT ?", {value, count});
    if (!rows)
        return rows.error();
    QList<Event> events;
    for (const QSqlRecord &row : *rows)
        events.append({.kind = row.value("kind").toString(),
                       .actor = row.value("actor").toString(),
                       .chatId = row.value("chat_id").toString(),
                       // An earlier release stored it unmasked.
                       .detail = maskSecrets(row.value("detail").toString()),
                       .result = row.value("result").toString(),
                       .at = fromIsoTime(row.value("at").toString()),
                       .sequence = row.value("sequence").toLongLong(),
                       .title = row.value("title").toString(),
                       .project = row.value("project").toString()});
    return events;
}

} // namespace cr
