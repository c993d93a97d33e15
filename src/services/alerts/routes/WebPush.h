#pragma once

#include "libs/crypto/Vapid.h"
#include "model/Check.h"
#include "services/alerts/Alert.h"
#include "services/alerts/routes/GeneratedSecret.h"
#include "services/alerts/routes/RetryingHttpQueue.h"
#include "services/alerts/routes/Subscriptions.h"

namespace cr {

/// Sends alerts to the browsers that have subscribed, through their push services, which cannot read them.
class WebPush : public QObject
{
    Q_OBJECT

public:
    WebPush(Database &database, const Settings &settings, Secrets &secrets);

    /// What a browser subscribes with.
    void publicKey(const std::function<void(const Result<QString> &)> &reply);
    Result<> subscribe(const QString &deviceId, const Subscription &subscription);
    /// Also drops what waits to be sent to it.
    Result<> unsubscribe(const QString &deviceId);

    /// Empty if the device has no subscription.
    QUrl endpointOf(const QString &deviceId) const
    {
        return m_subscriptions.byDevice().value(deviceId).endpoint;
    }
    qsizetype deviceCount() const { return m_subscriptions.byDevice().size(); }
    /// Why the last push to the device failed, if it did.
    QString problemOf(const QString &deviceId) const;
    Check check() const;

    void send(const Alert &alert, const Sightings &sightings);
    void withdraw(const QString &alertId, const Sightings &sightings);

signals:
    void changed();

private:
    /// An empty message is not sent.
    using Compose = std::function<QJsonObject(const Subscription &)>;

    void withKey(const std::function<void()> &then);
    void sendToAll(const QString &alertId, const Sightings &except, const Compose &compose);
    void post(const QString &deviceId, const QString &alertId, const QJsonObject &message);
    RetryingHttpQueue &courierTo(const QString &deviceId);

    const Settings &m_settings;
    Subscriptions m_subscriptions;
    GeneratedSecret m_secret;
    std::optional<crypto::Vapid> m_vapid;
    std::optional<Error> m_keyProblem;
    QHash<QString, std::shared_ptr<RetryingHttpQueue>> m_queues; ///< By device.
};

} // namespace cr
