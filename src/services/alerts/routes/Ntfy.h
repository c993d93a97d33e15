#pragma once

#include "model/Check.h"
#include "services/alerts/Alert.h"
#include "services/alerts/routes/GeneratedSecret.h"
#include "services/alerts/routes/RetryingHttpQueue.h"
#include "settings/SettingsStore.h"

namespace cr {

class Database;

/// Sends alerts to a topic of an ntfy server, which can read them. The topic's name is its only secret.
class Ntfy : public QObject
{
    Q_OBJECT

public:
    Ntfy(Database &database, const SettingsStore &settings, Secrets &secrets, std::function<QUrl()> pageUrl);

    bool isEnabled() const { return m_settings.ntfyEnabled; }
    /// What to subscribe to. Empty while it is off, or the keychain has not answered.
    QString topicUrl() const;
    /// Whoever knows the old topic gets nothing more.
    void renewTopic();
    /// For when a device that may know the topic is revoked. Whether or not ntfy is on, or the keychain open,
    /// no alert goes to that topic again.
    void retireTopic();
    Check check() const;

    void send(const Alert &alert, const Sightings &sightings);
    void withdraw(const QString &alertId, const Sightings &sightings);

signals:
    void changed();

private:
    void restart();
    void replaceRetiredTopic(const QString &retired, const std::function<void(const QString &)> &then);
    void noteTopic(const Result<QString> &topic);
    void withTopic(const std::function<void(const QString &)> &then);
    QNetworkRequest requestTo(const QString &path) const;

    Database &m_database;
    const Settings &m_settings;
    std::function<QUrl()> m_pageUrl;
    GeneratedSecret m_topic;
    bool m_isTopicRetired;
    QString m_problem;
    QSet<QString> m_remindedIds;
    std::unique_ptr<RetryingHttpQueue> m_queue; ///< Null while it is off.
};

} // namespace cr
