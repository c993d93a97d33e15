#pragma once

#include "frontends/web/Services.h"
#include "frontends/web/transport/socketio/Socket.h"

namespace cr::web {

/// What a joined client is told besides the state: of devices, of our address, and of alerts if it has asked
/// for those. It also ends the membership when the client's token does.
class DeviceNews : public QObject
{
public:
    DeviceNews(socketio::Socket *socket, const Services &services, const QString &deviceId,
               const QJsonObject &auth);

private:
    void passOnAlerts(Alerting &alerting);
    void cutOff(const QString &deviceId, const QJsonObject &why);

    socketio::Socket *m_socket;
    QString m_deviceId;
};

} // namespace cr::web
