#include "frontends/desktop/settings/BotSetup.h"

#include "frontends/desktop/settings/StepRow.h"

#include <QLocale>
#include <QPointer>

#include <algorithm>

namespace cr::desktop {
namespace {
/// Time for someone who has scanned the old code to make a group.
constexpr int invitationLeadSeconds = 5 * 60;
} // namespace

BotSetup::BotSetup(const Parts &parts, QObject *parent, Clock clock)
    : QObject(parent), m_bot(parts.bot), m_users(parts.telegramUsers), m_clock(std::move(clock)),
      m_userRows(this)
{
    connect(&m_bot, &TelegramBot::changed, this, &BotSetup::refresh);
    connect(&m_users, &TelegramUsers::changed, this, &BotSetup::listUsers);
    connect(&m_users, &TelegramUsers::tokenSpent, this, [this] {
        m_invitation.reset();
        emit invitationTaken();
        refresh();
    });
    connect(&m_tick, &QTimer::timeout, this, &BotSetup::refresh);
    m_tick.start(std::chrono::seconds(1));
    listUsers();
}

QVariantMap BotSetup::steps() const
{
    const QList<Check> checks = m_bot.checks();
    const auto stepFor = [&checks](const QString &name) {
        const auto found = std::ranges::find(checks, name, &Check::name);
        return stepRow(found == checks.end() ? Check{name, Check::State::Degraded} : *found);
    };
    return {{"bot", stepFor(check_name::telegramBot)},
            {"users", stepFor(check_name::telegramUsers)},
            {"chat", stepFor(check_name::telegramChat)}};
}

void BotSetup::storeToken(const QString &pasted)
{
    m_bot.storeToken(pasted, [self = QPointer(this)](const Result<> &stored) {
        if (self) {
            self->m_tokenProblem = stored ? QString() : stored.error().message;
            emit self->changed();
        }
    });
}

void BotSetup::tryAgain()
{
    if (const std::optional<Remedy> remedy = m_bot.checks().value(0).remedy) {
        const Result<> tried = remedy->carryOut();
        m_tokenProblem = tried ? QString() : tried.error().message;
        emit changed();
    }
}

void BotSetup::setInvitation(const QString &kind)
{
    if (std::exchange(m_invitationKind, kind) != kind)
        renewInvitation();
}

QString BotSetup::link() const
{
    if (!m_invitation)
        return {};
    return m_invitationKind == "group" ? m_invitation->groupUrl : m_invitation->privateUrl;
}

QString BotSetup::registerCommand() const
{
    return m_invitation && !usersAreFixed() ? "/register " + m_invitation->token.text : QString();
}

QString BotSetup::removeUser(const QString &userId)
{
    return reasonOf(m_users.remove(userId.toLongLong(), deskActor));
}

void BotSetup::refresh()
{
    emit changed();
    renewInvitation();
}

void BotSetup::renewInvitation()
{
    if (m_invitationKind.isEmpty() || username().isEmpty()) {
        m_invitation.reset();
    } else if (!m_invitation || m_invitedTo != username() ||
               !m_invitation->token.isGoodAt(m_clock(), invitationLeadSeconds)) {
        m_invitation = m_bot.invite();
        m_invitedTo = username();
    }
    emit invitationChanged();
}

void BotSetup::listUsers()
{
    QList<QVariantMap> rows;
    for (const TelegramUser &user : m_users.all()) {
        const QString when = QLocale().toString(user.registeredAt.toLocalTime(), QLocale::ShortFormat);
        rows.append(
            {{"id", QString::number(user.id)},
             {"name", user.name},
             {"detail", user.registeredAt.isValid() ? tr("Id %1, registered %2").arg(user.id).arg(when)
                                                    : tr("From TELEGRAM_ALLOWED_USERS")}});
    }
    m_userRows.setRows(rows);
}

} // namespace cr::desktop
