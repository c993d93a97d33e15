#pragma once

#include "base/Result.h"
#include "model/Check.h"

#include <QJsonObject>
#include <QLocalServer>
#include <QUrl>

#include <functional>

namespace cr {
class Access;
struct Hub;
} // namespace cr

namespace cr::control {

/// What only the running program's wiring knows.
struct Instance {
    QString dataDir;
    std::function<QUrl()> phoneAddress;
    std::function<int()> clientCount;
    QList<SetupCheck> checks;
};

/// The CLI's way into the running instance: an owner-only local socket that takes one line of JSON,
/// `{command, ...}`, and answers with one, `{result}` or `{code, error}`.
class ControlServer : public QObject
{
public:
    ControlServer(const Hub &hub, Access &access, Instance instance);

    /// Call only while holding the lock on `DATA_DIR`: it replaces a dead instance's socket.
    Result<> listen();

    /// `pair`, `devices`, `revoke {id}`, `status` or `doctor`.
    Result<QJsonValue> carryOut(const QJsonObject &request);

private:
    void serve(QLocalSocket *client);
    QJsonValue issueCode();
    Result<QJsonValue> status() const;

    const Hub &m_hub;
    Access &m_access;
    Instance m_instance;
    QLocalServer m_server;
};

} // namespace cr::control
