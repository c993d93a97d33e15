#include "hub/OutcomeStore.h"

#include "base/Logging.h"

namespace cr {
namespace {
constexpr int keptOutcomes = 10'000;
}

OutcomeStore::OutcomeStore(Database &database) : m_database(database), m_unwritten(keptOutcomes) {}

std::optional<Outcome> OutcomeStore::find(const QString &commandId) const
{
    if (const Outcome *unwritten = m_unwritten.object(commandId))
        return *unwritten;
    const auto rows = m_database.query("SELECT * FROM outcomes WHERE command_id = ?", {commandId});
    if (!rows)
        return Outcome{false, rows.error().code,
                       "Nothing was done now, and an earlier try cannot be looked up, so check the chat. " +
                           rows.error().message};
    if (rows->isEmpty())
        return std::nullopt;
    const QSqlRecord &row = rows->first();
    return Outcome{row.value("ok").toBool(), row.value("code").toString(), row.value("message").toString()};
}

Result<> OutcomeStore::markAsBegun(const QString &commandId)
{
    return write(commandId,
                 {false, code::unknown,
                  "The relay stopped while it was doing this. Check the chat before you try again."},
                 Database::Flush::Now);
}

void OutcomeStore::save(const QString &commandId, const Outcome &outcome)
{
    const Result<> written = write(commandId, outcome, Database::Flush::Later);
    warnIfFailed(written);
    if (written)
        m_unwritten.remove(commandId);
    else
        m_unwritten.insert(commandId, new Outcome(outcome));
}

void OutcomeStore::forget(const QString &commandId)
{
    warnIfFailed(m_database.run("DELETE FROM outcomes WHERE command_id = ?", {commandId}));
}

Result<> OutcomeStore::write(const QString &commandId, const Outcome &outcome, Database::Flush flush)
{
    const auto replace = [&]() -> Result<> {
        auto saved = m_database.run("INSERT INTO outcomes (command_id, ok, code, message) VALUES (?, ?, ?, ?)"
                                    " ON CONFLICT (command_id) DO UPDATE SET ok = excluded.ok,"
                                    " code = excluded.code, message = excluded.message",
                                    {commandId, outcome.ok, outcome.code, outcome.message});
        if (!saved)
            return saved;
        return m_database.run(
            "DELETE FROM outcomes WHERE sequence <= (SELECT max(sequence) FROM outcomes) - ?",
            {keptOutcomes});
    };
    return m_database.transaction(replace, flush);
}

} // namespace cr
