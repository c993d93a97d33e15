#include "hub/OutcomeStore.h"

namespace cr {
namespace {
constexpr int keptOutcomes = 10'000;
}

OutcomeStore::OutcomeStore(Database &database) : m_database(database) {}

Result<std::optional<Outcome>> OutcomeStore::find(const QString &commandId) const
{
    const auto rows = m_database.query("SELECT * FROM outcomes WHERE command_id = ?", {commandId});
    if (!rows)
        return rows.error();
    if (rows->isEmpty())
        return std::optional<Outcome>();
    const QSqlRecord &row = rows->first();
    return std::optional(
        Outcome{row.value("ok").toBool(), row.value("code").toString(), row.value("message").toString()});
}

Result<> OutcomeStore::save(const QString &commandId, const Outcome &outcome)
{
    return m_database.transaction([&]() -> Result<> {
        auto saved = m_database.run("INSERT INTO outcomes (command_id, ok, code, message) VALUES (?, ?, ?, ?)"
                                    " ON CONFLICT (command_id) DO UPDATE SET ok = excluded.ok,"
                                    " code = excluded.code, message = excluded.message",
                                    {commandId, outcome.ok, outcome.code, outcome.message});
        if (!saved)
            return saved;
        return m_database.run(
            "DELETE FROM outcomes WHERE sequence <= (SELECT max(sequence) FROM outcomes) - ?",
            {keptOutcomes});
    });
}

} // namespace cr
