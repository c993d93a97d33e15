#include "frontends/desktop/Announcer.h"

namespace cr::desktop {

Announcer::Announcer(const Context &context, Shell &shell) : m_checks(context.checks), m_shell(shell)
{
    connect(&context.access, &Access::paired, this, [this](const Device &device) {
        m_shell.post({"device/" + device.id, tr("%1 has been paired").arg(device.name),
                      tr("It can now control your agents. If it is not yours, revoke it."),
                      Shell::DevicesScreen});
    });
    connect(&context.access, &Access::revoked, this,
            [this](const QString &deviceId) { m_shell.dismiss("device/" + deviceId); });
    connect(&context.telegramUsers, &TelegramUsers::registered, this, [this](const TelegramUser &user) {
        m_shell.post({TelegramUsers::actorIdOf(user.id), tr("%1 has registered on Telegram").arg(user.name),
                      tr("They can now control your agents. If that is not you, remove them."),
                      Shell::TelegramScreen});
    });
    connect(&context.telegramUsers, &TelegramUsers::removed, this,
            [this](qint64 userId) { m_shell.dismiss(TelegramUsers::actorIdOf(userId)); });
    connect(&context.address, &PhoneAddress::moved, this,
            [this, &access = context.access](const QUrl &url, bool isOldStillServed) {
                if (!isOldStillServed && access.check().state == Check::State::Works)
                    m_shell.post(
                        {"address", tr("This computer's address has changed"),
                         tr("It is now %1. Scan the new QR code with each phone.").arg(url.toString()),
                         Shell::PairingScreen});
            });

    m_soon.setSingleShot(true);
    connect(&m_soon, &QTimer::timeout, this, &Announcer::reviewChecks);
    connect(&context.address, &PhoneAddress::changed, &m_soon, qOverload<>(&QTimer::start));
    connect(&context.bot, &TelegramBot::changed, &m_soon, qOverload<>(&QTimer::start));
    connect(&context.hub.roster, &Roster::overviewChanged, this, [this, &roster = context.hub.roster] {
        if (std::exchange(m_connection, roster.defaultSource().health) != roster.defaultSource().health)
            m_soon.start();
    });
    connect(&context.hub.outbox, &Outbox::outcome, this, [this](const QString &, const Outcome &outcome) {
        if (outcome.code == code::storage)
            m_soon.start();
    });
    m_soon.start();
}

void Announcer::reviewChecks()
{
    QStringList failing;
    for (const Check &check : m_checks()) {
        if (!check.isUrgent)
            continue;
        failing.append("check/" + check.name);
        if (!m_postedChecks.contains(failing.last()))
            m_shell.post({failing.last(), check.reason, check.fix,
                          check.name.startsWith("telegram") ? Shell::TelegramScreen : Shell::SetupScreen});
    }
    for (const QString &noticeId : std::exchange(m_postedChecks, failing)) {
        if (!failing.contains(noticeId))
            m_shell.dismiss(noticeId);
    }
}

} // namespace cr::desktop
