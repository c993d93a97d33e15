#include "services/access/pairing/TelegramUsers.h"

#include "base/Logging.h"
#include "hub/EventLog.h"
#include "model/Command.h"
#include "services/access/pairing/DisplayName.h"

#include <algorithm>

namespace cr {
namespace {
Q_LOGGING_CATEGORY(usersLog, "cr.access")
}

QJsonObject toJson(const TelegramUser &user)
{
    return {{"id", user.id},
            {"name", user.name},
            {"registeredAt", user.registeredAt.isValid() ? toIsoTime(user.registeredAt) : QJsonValue()}};
}

TelegramUsers::TelegramUsers(Database &database, EventLog &events, const SettingsStore &settings,
                             const Clock &clock)
    : m_database(database), m_events(events), m_settings(settings.current()), m_clock(clock),
      m_tokens(OneTimeCodes::forTelegram(), clock)
{
    connect(&settings, &SettingsStore::changed, this, [this](const Settings &before) {
        if (before.telegramAllowedUsers != m_settings.telegramAllowedUsers)
            reload();
    });
    reload();
}

QString TelegramUsers::actorIdOf(qint64 userId)
{
    return "telegram:" + QString::number(userId);
}

bool TelegramUsers::allows(qint64 userId) const
{
    return !m_shutOut.contains(userId) && std::ranges::count(m_users, userId, &TelegramUser::id) > 0;
}

Result<> TelegramUsers::enrol(const QString &token, qint64 userId, const QString &name)
{
    if (isFixedBySetting())
        return Error{code::unsupported,
                     tr("Only those in TELEGRAM_ALLOWED_USERS can use this bot. Your id is %1.").arg(userId)};
    if (auto redeemed = m_tokens.redeem(token, QString::number(userId)); !redeemed)
        return redeemed.error();
    const TelegramUser user{userId, cleanName(name, tr("Unnamed user")), m_clock()};
    auto stored = m_database.run("REPLACE INTO telegram_users VALUES (?, ?, ?)",
                                 {user.id, user.name, toIsoTime(user.registeredAt)});
    if (stored) {
        m_shutOut.remove(userId);
        m_events.record({.kind = "pair", .actor = user.name, .detail = "Telegram", .result = "ok"});
        qCInfo(usersLog) << "Registered" << user.name << "for Telegram";
        reload();
        emit registered(user);
    }
    emit tokenSpent();
    return stored;
}

void TelegramUsers::cancelToken(const QString &token)
{
    if (m_tokens.cancel(token))
        emit tokenSpent();
}

Result<TelegramUser> TelegramUsers::remove(qint64 userId)
{
    const auto user = std::ranges::find(m_users, userId, &TelegramUser::id);
    if (user == m_users.end())
        return Error{"unknown_user",
                     tr("No Telegram user has that id; cursor-remote-cli telegram-users lists them.")};
    if (isFixedBySetting())
        return Error{code::unsupported, tr("That user is in TELEGRAM_ALLOWED_USERS; take the id out there.")};
    if (const auto deleted = m_database.run("DELETE FROM telegram_users WHERE id = ?", {userId}); !deleted) {
        m_shutOut.insert(userId);
        emit removed(userId);
        return Error{
            deleted.error().code,
            tr("The user is cut off only until CursorRemote starts again, so remove them once more. %1")
                .arg(deleted.error().message)};
    }
    qCInfo(usersLog) << "Removed" << user->name << "from Telegram";
    const TelegramUser gone = m_users.takeAt(user - m_users.begin());
    m_shutOut.remove(userId);
    emit removed(userId);
    emit changed();
    return gone;
}

void TelegramUsers::reload()
{
    QList<TelegramUser> users;
    for (const qint64 id : m_settings.telegramAllowedUsers)
        users.append({id, tr("User %1").arg(id)});
    if (users.isEmpty()) {
        for (const QSqlRecord &row :
             m_database.rowsOrNone("SELECT * FROM telegram_users ORDER BY registered_at"))
            users.append({row.value("id").toLongLong(), row.value("name").toString(),
                          fromIsoTime(row.value("registered_at").toString())});
    }
    for (const TelegramUser &earlier : std::exchange(m_users, users)) {
        if (!allows(earlier.id))
            emit removed(earlier.id);
    }
    emit changed();
}

} // namespace cr
