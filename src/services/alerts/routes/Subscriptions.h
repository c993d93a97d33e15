#pragma once

#include "libs/crypto/PushEncryption.h"
#include "settings/Settings.h"
#include "storage/Database.h"

#include <QMap>

namespace cr {

namespace code {
inline constexpr char badSubscription[] = "bad_subscription";
}

/// Where a device's browser takes pushes.
struct Subscription {
    QUrl endpoint;
    crypto::PushReceiver receiver;
    QUrl origin; ///< Of the page that subscribed.

    bool isAtApple() const;
};

/// We post to an address that a device chooses, so only the browsers' push services and `PUSH_SERVICES` will
/// do.
Result<> checkEndpoint(const QUrl &endpoint, const Settings &settings);

/// At most one for each device.
class Subscriptions
{
public:
    explicit Subscriptions(Database &database);

    const QMap<QString, Subscription> &byDevice() const { return m_byDevice; }
    Result<> put(const QString &deviceId, const Subscription &subscription);
    /// If that cannot be stored, it is still gone while we run.
    Result<> remove(const QString &deviceId);

private:
    Database &m_database;
    QMap<QString, Subscription> m_byDevice;
};

} // namespace cr
