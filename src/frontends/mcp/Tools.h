#pragma once

#include "ops/Table.h"

#include <QDeadlineTimer>

namespace cr {
class Roster;
}

namespace cr::mcp {

/// The table's operations for agents, as MCP tools. The list is fixed, since Cursor does not notice a change.
class Tools : public QObject
{
public:
    Tools(ops::Table &table, const Roster &roster) : m_table(table), m_roster(roster) {}

    /// For tools/list.
    QJsonArray describe() const;
    bool has(const QString &name) const;
    /// `folder` is the project whose token the call bears.
    void run(const QString &name, const QJsonObject &arguments, const QString &folder,
             const QJsonValue &requestId, QObject *connection, const ops::Reply &reply);
    void cancel(const QString &folder, const QJsonValue &requestId);

private:
    ops::Call callFrom(const QString &folder, const QJsonValue &requestId) const;
    Result<> spend(const QString &allowance, int eachMinute);

    ops::Table &m_table;
    const Roster &m_roster;
    QHash<QString, std::pair<QDeadlineTimer, int>> m_spent; ///< When each minute ends, and its calls.
};

} // namespace cr::mcp
