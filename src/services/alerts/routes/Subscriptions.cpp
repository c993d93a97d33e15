#include "services/alerts/routes/Subscriptions.h"

#include <algorithm>

namespace cr {
namespace {

constexpr qsizetype maxEndpointLength = 2'048;
constexpr char applesService[] = "*.push.apple.com";

/// `service` is a host or "*.domain", and perhaps a port.
bool isAt(const QUrl &endpoint, const QString &service)
{
    const QString name = service.section(u':', 0, 0);
    const QString host = endpoint.host(QUrl::FullyEncoded);
    const int port = service.contains(u':') ? service.section(u':', 1).toInt() : 443;
    return endpoint.port(443) == port && (name.startsWith(u'*') ? host.endsWith(name.mid(1)) : host == name);
}

} // namespace

bool Subscription::isAtApple() const
{
    return isAt(endpoint, applesService);
}

Result<> checkEndpoint(const QUrl &endpoint, const Settings &settings)
{
    if (!endpoint.isValid() || endpoint.scheme() != "https" || !endpoint.userInfo().isEmpty() ||
        endpoint.toEncoded().size() > maxEndpointLength)
        return Error{code::badSubscription, "A push endpoint must be an HTTPS address. Subscribe again."};
    const QStringList known =
        QStringList{"fcm.googleapis.com", "jmt17.google.com", "*.push.services.mozilla.com", applesService,
                    "*.notify.windows.com"} +
        settings.pushServices;
    if (std::ranges::any_of(known, [&endpoint](const QString &service) { return isAt(endpoint, service); }))
        return {};
    return Error{code::badSubscription, QString("%1 is not a push service that we know. If it is this "
                                                "browser's, add it to PUSH_SERVICES on the computer.")
                                            .arg(endpoint.authority(QUrl::FullyEncoded))};
}

Subscriptions::Subscriptions(Database &database) : m_database(database)
{
    for (const QSqlRecord &row :
         database.rowsOrNone("SELECT * FROM push_subscriptions WHERE device_id IN (SELECT id FROM devices)"))
        m_byDevice.insert(row.value("device_id").toString(),
                          {QUrl(row.value("endpoint").toString()),
                           {row.value("public_key").toByteArray(), row.value("auth_secret").toByteArray()},
                           QUrl(row.value("origin").toString())});
}

Result<> Subscriptions::put(const QString &deviceId, const Subscription &subscription)
{
    // A browser that has been paired anew brings the endpoint that it had as another device.
    auto stored = m_database.run("INSERT OR REPLACE INTO push_subscriptions VALUES (?, ?, ?, ?, ?)",
                                 {deviceId, subscription.endpoint.toString(QUrl::FullyEncoded),
                                  subscription.receiver.point, subscription.receiver.authSecret,
                                  subscription.origin.toString(QUrl::FullyEncoded)});
    if (!stored)
        return stored;
    m_byDevice.removeIf([&subscription](QMap<QString, Subscription>::iterator other) {
        return other->endpoint == subscription.endpoint;
    });
    m_byDevice.insert(deviceId, subscription);
    return {};
}

Result<> Subscriptions::remove(const QString &deviceId)
{
    m_byDevice.remove(deviceId);
    return m_database.run("DELETE FROM push_subscriptions WHERE device_id = ?", {deviceId});
}

} // namespace cr
