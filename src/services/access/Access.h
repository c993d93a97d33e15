#pragma once

#include "model/Check.h"
#include "services/access/Devices.h"
#include "services/access/PairingCodes.h"

#include <QObject>

namespace cr {

class EventLog;

/// Who may come in over the network: pairing, tokens and revocation.
class Access : public QObject
{
    Q_OBJECT

public:
    Access(Database &database, EventLog &events, const Clock &clock = systemTime);

    PairingCode issueCode() { return m_codes.issue(); }
    Result<Credentials> pair(const QString &code, const QString &deviceName, const QHostAddress &from);
    Result<> revoke(const QString &deviceId, const QString &actor);

    Result<Device> authenticate(const QString &token) { return m_devices.authenticate(token); }
    void markSeen(const QString &deviceId) { m_devices.markSeen(deviceId); }
    Result<QList<Device>> devices() const { return m_devices.all(); }

    /// Whether any device is paired.
    Check check() const;

signals:
    /// Front ends cut the device off at once.
    void revoked(const QString &deviceId);

private:
    EventLog &m_events;
    PairingCodes m_codes;
    Devices m_devices;
};

} // namespace cr
