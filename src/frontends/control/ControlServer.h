#pragma once

#include "ops/Table.h"

#include <QLocalServer>

namespace cr {
class BuiltInAgent;
} // namespace cr

namespace cr::control {

/// The CLI's way into the running instance: an owner-only local socket. It takes one line of JSON, `{command,
/// ...}`, which names an operation and holds its arguments, and answers with one, `{result}` or `{code,
/// error}`.
class ControlServer : public QObject
{
public:
    ControlServer(ops::Table &table, Hub &hub, const QString &dataDir);

    /// What the command `agent` reaches. That keeps the connection open, for an AgentConsole.
    void setAgent(BuiltInAgent &agent) { m_agent = &agent; }
    /// Call only while holding the lock on `DATA_DIR`: it replaces a dead instance's socket.
    Result<> listen();

private:
    void serve(QLocalSocket *client);

    ops::Table &m_table;
    Hub &m_hub;
    QString m_dataDir;
    BuiltInAgent *m_agent = nullptr;
    QLocalServer m_server;
};

} // namespace cr::control
