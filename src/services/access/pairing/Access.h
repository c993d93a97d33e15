#pragma once

#include "model/Check.h"
#include "services/access/pairing/Devices.h"
#include "services/access/pairing/OneTimeCodes.h"

#include <QHostAddress>
#include <QObject>

namespace cr {

class EventLog;

/// Who may come in over the network: pairing, tokens and revocation.
class Access : public QObject
{
    Q_OBJECT

public:
    Access(Database &database, EventLog &events, const Clock &clock = systemTime);

    OneTimeCode issueCode() { return m_codes.issue(); }
    /// A code with which that device takes its pairing to another address or app, and leaves none behind.
    OneTimeCode issueMove(const QString &deviceId) { return m_codes.issue(deviceId); }
    Result<Credentials> pair(const QString &code, const QString &deviceName, const QHostAddress &from);
    Result<> rename(const QString &deviceId, const QString &name);
    Result<> revoke(const QString &deviceId, const QString &actor);

    Result<Device> authenticate(const QString &token) { return m_devices.authenticate(token); }
    /// A device has opened or closed a connection; it may have several.
    void noteArrival(const QString &deviceId);
    void noteDeparture(const QString &deviceId);
    bool isConnected(const QString &deviceId) const { return m_connected.contains(deviceId); }
    qsizetype connectionCount() const { return m_connected.size(); }
    Result<QList<Device>> devices() const { return m_devices.all(); }

    /// Whether any device is paired.
    Check check() const;

signals:
    /// Front ends announce it: whoever did not expect it can revoke the device.
    void paired(const cr::Device &device);
    /// Front ends cut the device off at once.
    void revoked(const QString &deviceId);
    /// Its old token has ended. Front ends cut off whatever came in with that.
    void moved(const QString &deviceId);
    void devicesChanged();

private:
    Result<Credentials> move(const QString &deviceId, const QHostAddress &from);

    EventLog &m_events;
    OneTimeCodes m_codes;
    Devices m_devices;
    QStringList m_connected; ///< A device id for each connection.
};

} // namespace cr
