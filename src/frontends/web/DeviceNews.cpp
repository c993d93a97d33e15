#include "frontends/web/DeviceNews.h"

#include "services/access/network/PhoneAddress.h"
#include "services/access/pairing/Access.h"
#include "services/alerts/Alerting.h"

namespace cr::web {

DeviceNews::DeviceNews(socketio::Socket *socket, const Services &services, const QString &deviceId,
                       const QJsonObject &auth)
    : QObject(socket), m_socket(socket), m_deviceId(deviceId)
{
    const auto tellOfAddress = [socket](const QUrl &url, bool isOldStillServed) {
        QJsonObject news{{"url", url.toString(QUrl::FullyEncoded)}};
        if (isOldStillServed)
            news.insert("isOldStillServed", true);
        socket->emitEvent("address:changed", news);
    };
    connect(&services.address, &PhoneAddress::moved, this, tellOfAddress);
    if (services.address.isSecure() && auth["origin"].toString().startsWith("http:"))
        tellOfAddress(services.address.url(), true);
    connect(&services.access, &Access::paired, this, [socket](const Device &other) {
        socket->emitEvent("device:paired", QJsonObject{{"id", other.id}, {"name", other.name}});
    });
    connect(&services.access, &Access::revoked, this, [this](const QString &id) { cutOff(id, {}); });
    connect(&services.access, &Access::moved, this, [this](const QString &id) {
        cutOff(id, {{"hasMoved", true}});
    });
    if (auth["alerts"].toBool())
        passOnAlerts(services.alerting);
}

void DeviceNews::passOnAlerts(Alerting &alerting)
{
    Alerts &alerts = alerting.alerts;
    connect(&alerts, &Alerts::raised, this, [this](const QList<Alert> &raised) {
        for (const Alert &alert : raised)
            m_socket->emitEvent("alert:raised", toJson(alert));
    });
    connect(&alerts, &Alerts::withdrawn, this, [this](const QString &id) {
        m_socket->emitEvent("alert:withdrawn", QJsonObject{{"id", id}});
    });
    connect(m_socket, &socketio::Socket::eventReceived, this,
            [this, &alerts](const QString &name, const QJsonValue &payload) {
                if (name == "alert:seen")
                    alerts.noteSighting(payload["id"].toString(), m_deviceId, payload["isPhone"].toBool());
            });
}

void DeviceNews::cutOff(const QString &deviceId, const QJsonObject &why)
{
    if (deviceId != m_deviceId)
        return;
    m_socket->emitEvent("device:revoked", why);
    m_socket->expel();
}

} // namespace cr::web
