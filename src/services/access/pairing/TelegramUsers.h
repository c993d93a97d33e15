#pragma once

#include "services/access/pairing/OneTimeCodes.h"
#include "settings/SettingsStore.h"
#include "storage/Database.h"

#include <QJsonObject>

namespace cr {

class EventLog;

struct TelegramUser {
    qint64 id = 0;
    QString name;
    QDateTime registeredAt; ///< Invalid for one whom `TELEGRAM_ALLOWED_USERS` names.
};

QJsonObject toJson(const TelegramUser &user);

/// Who may use the Telegram bot: those in `TELEGRAM_ALLOWED_USERS` if that is set, else those who have
/// registered with a token.
class TelegramUsers : public QObject
{
    Q_OBJECT

public:
    TelegramUsers(Database &database, EventLog &events, const SettingsStore &settings,
                  const Clock &clock = systemTime);

    /// How the outbox knows this user's commands.
    static QString actorIdOf(qint64 userId);

    bool isFixedBySetting() const { return !m_settings.telegramAllowedUsers.isEmpty(); }
    const QList<TelegramUser> &all() const { return m_users; }
    bool allows(qint64 userId) const;

    OneTimeCode issueToken() { return m_tokens.issue(); }
    Result<> enrol(const QString &token, qint64 userId, const QString &name);
    /// For a token that was posted by someone who needs none, or cannot use it.
    void cancelToken(const QString &token);
    Result<> remove(qint64 userId, const QString &actor);

signals:
    /// Front ends announce it: whoever did not expect it can remove the user.
    void registered(const cr::TelegramUser &user);
    void removed(qint64 userId);
    void tokenSpent();
    void changed();

private:
    void reload();

    Database &m_database;
    EventLog &m_events;
    const Settings &m_settings;
    Clock m_clock;
    OneTimeCodes m_tokens;
    QList<TelegramUser> m_users;
    QSet<qint64> m_shutOut; ///< Those whose removal could not be stored.
};

} // namespace cr
