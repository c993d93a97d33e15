#include "services/alerts/routes/WebPush.h"

#include "base/Clock.h"
#include "base/Logging.h"
#include "services/alerts/routes/PushMessage.h"

#include <QJsonDocument>

namespace cr {
namespace {

Q_LOGGING_CATEGORY(pushLog, "cr.alerts.push")

/// How long a push service keeps a message for a phone that is off.
constexpr std::chrono::seconds keptFor = std::chrono::hours(12);

} // namespace

WebPush::WebPush(Database &database, const Settings &settings, Secrets &secrets)
    : m_settings(settings), m_subscriptions(database),
      m_secret(secrets, "web-push-key", crypto::Vapid::newSecret)
{
    // Now, since a keychain may be locked by the time that the user is away.
    if (deviceCount() > 0)
        withKey([] {});
}

void WebPush::publicKey(const std::function<void(const Result<QString> &)> &reply)
{
    withKey([this, reply] {
        reply(m_vapid ? Result<QString>(m_vapid->publicKey()) : m_keyProblem.value_or(Error()));
    });
}

Result<> WebPush::subscribe(const QString &deviceId, const Subscription &subscription)
{
    if (auto allowed = checkEndpoint(subscription.endpoint, m_settings); !allowed)
        return allowed;
    if (!subscription.receiver.isValid())
        return Error{code::badSubscription, tr("The subscription's keys are not valid. Subscribe again.")};
    if (auto stored = m_subscriptions.put(deviceId, subscription); !stored)
        return stored;
    m_queues.remove(deviceId);
    emit changed();
    return {};
}

Result<> WebPush::unsubscribe(const QString &deviceId)
{
    m_queues.remove(deviceId);
    auto removed = m_subscriptions.remove(deviceId);
    emit changed();
    return removed;
}

QString WebPush::problemOf(const QString &deviceId) const
{
    if (endpointOf(deviceId).isEmpty())
        return {};
    if (const auto allowed = checkEndpoint(endpointOf(deviceId), m_settings); !allowed)
        return allowed.error().message;
    if (m_keyProblem)
        return m_keyProblem->message;
    const std::shared_ptr<RetryingHttpQueue> queue = m_queues.value(deviceId);
    return queue ? queue->problem() : QString();
}

Check WebPush::check() const
{
    for (const QString &deviceId : m_subscriptions.byDevice().keys()) {
        if (const QString problem = problemOf(deviceId); !problem.isEmpty())
            return {check_name::push, Check::State::Degraded,
                    tr("Notifications are not getting through to a phone."), problem};
    }
    return {check_name::push, Check::State::Works,
            deviceCount() == 0 ? tr("No device has turned on notifications.")
                               : tr("Devices with notifications on: %1.").arg(deviceCount())};
}

void WebPush::send(const Alert &alert, const Sightings &sightings)
{
    sendToAll(alert.id, sightings, [this, alert](const Subscription &subscription) {
        return pushMessageFor(alert, subscription, m_settings.pushCommands);
    });
}

void WebPush::withdraw(const QString &alertId, const Sightings &sightings)
{
    // Safari cannot replace a notification, and ends a subscription after three pushes that show nothing.
    sendToAll(alertId, sightings, [alertId](const Subscription &subscription) {
        return subscription.isAtApple() ? QJsonObject() : pushWithdrawal(alertId);
    });
}

/// Afterwards there is either m_vapid or m_keyProblem.
void WebPush::withKey(const std::function<void()> &then)
{
    m_secret.get([this, then](const Result<QString> &secret) {
        if (secret && !m_vapid)
            m_vapid = crypto::Vapid::from(*secret);
        const Error damaged{code::damagedFile,
                            tr("The key for notifications is damaged. Take web-push-key out of "
                               "secrets.json, and start CursorRemote again.")};
        m_keyProblem = m_vapid ? std::nullopt : std::optional(secret ? damaged : secret.error());
        then();
    });
}

void WebPush::sendToAll(const QString &alertId, const Sightings &except, const Compose &compose)
{
    if (deviceCount() == 0)
        return;
    withKey([this, alertId, except, compose] {
        for (const QString &deviceId : m_subscriptions.byDevice().keys()) {
            if (!except.deviceIds.contains(deviceId))
                post(deviceId, alertId, compose(m_subscriptions.byDevice()[deviceId]));
        }
    });
}

void WebPush::post(const QString &deviceId, const QString &alertId, const QJsonObject &message)
{
    const Subscription subscription = m_subscriptions.byDevice()[deviceId];
    if (!m_vapid || message.isEmpty() || !checkEndpoint(subscription.endpoint, m_settings))
        return;
    const QByteArray body =
        crypto::encryptPush(QJsonDocument(message).toJson(QJsonDocument::Compact), subscription.receiver);
    if (body.isEmpty()) {
        qCWarning(pushLog) << "An alert could not be encrypted, and was not pushed.";
        return;
    }
    QNetworkRequest request(subscription.endpoint);
    request.setRawHeader("Authorization", m_vapid->authorization(subscription.endpoint, systemTime()));
    request.setRawHeader("Content-Encoding", "aes128gcm");
    request.setRawHeader("Content-Type", "application/octet-stream");
    request.setRawHeader("TTL", QByteArray::number(keptFor.count()));
    request.setRawHeader("Urgency", message.contains("title") ? "high" : "normal");
    // With it, a withdrawal takes the place of an alert that the service still holds.
    if (!subscription.isAtApple())
        request.setRawHeader("Topic", alertId.toLatin1());
    courierTo(deviceId).post({alertId, "POST", request, body});
}

RetryingHttpQueue &WebPush::courierTo(const QString &deviceId)
{
    std::shared_ptr<RetryingHttpQueue> &queue = m_queues[deviceId];
    if (queue)
        return *queue;
    queue = std::make_shared<RetryingHttpQueue>(m_settings);
    const auto follow = [this, deviceId, endpoint = endpointOf(deviceId)](int status) {
        if ((status == 404 || status == 410) && endpoint == endpointOf(deviceId)) {
            qCInfo(pushLog) << "The subscription of device" << deviceId << "has ended.";
            warnIfFailed(unsubscribe(deviceId));
        } else if (const QString problem = problemOf(deviceId); !problem.isEmpty()) {
            qCWarning(pushLog).noquote() << problem;
        }
        emit changed();
    };
    // Queued, since unsubscribing destroys what is calling.
    connect(queue.get(), &RetryingHttpQueue::attempted, this, follow, Qt::QueuedConnection);
    return *queue;
}

} // namespace cr
