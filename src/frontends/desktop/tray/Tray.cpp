#include "frontends/desktop/tray/Tray.h"

#include "frontends/desktop/tray/Icons.h"

#include <QGuiApplication>
#include <QRegularExpression>

namespace cr::desktop {
namespace {

constexpr qsizetype maxAgentsInMenu = 8;

/// Desktops read markup in tooltips and notifications, or do not, so it can be neither passed on nor escaped.
QString inertLine(QString text, qsizetype maxLength)
{
    static const QRegularExpression invisible(R"([\p{Cc}\p{Cf}])");
    text = text.simplified().remove(invisible).replace(u'<', u'\u2039').replace(u'>', u'\u203A');
    return text.size() > maxLength ? text.left(maxLength - 1) + u'\u2026' : text;
}

} // namespace

Tray::Tray(const Parts &parts, Shell &shell, std::function<bool(const QString &)> isBeingWatched)
    : m_parts(parts), m_shell(shell), m_isBeingWatched(std::move(isBeingWatched)),
      m_firstFixedEntry(m_menu.addSeparator())
{
    m_menu.addAction(tr("&Open"), this, [this] { m_shell.open(Shell::MirrorScreen); });
    m_menu.addAction(tr("&Pair a phone"), this, [this] { m_shell.open(Shell::PairingScreen); });
    m_pause = m_menu.addAction(tr("Pause &remote control"), &shell, &Shell::setPaused);
    m_pause->setCheckable(true);
    m_pause->setEnabled(shell.canPause());
    m_drive = m_menu.addAction(QString(), this, &Tray::setDriveOn);
    m_drive->setCheckable(true);
    m_menu.addAction(tr("&Settings"), this, [this] { m_shell.open(Shell::SettingsScreen); });
    m_menu.addSeparator();
    m_menu.addAction(tr("&Quit"), &shell, &Shell::quit);
    m_icon.setContextMenu(&m_menu);

    // Filled only as it opens, so that no entry moves under the pointer.
    connect(&m_menu, &QMenu::aboutToShow, this, &Tray::listWaitingAgents);
    connect(&m_icon, &QSystemTrayIcon::activated, this, [this](QSystemTrayIcon::ActivationReason reason) {
        if (reason == QSystemTrayIcon::Trigger)
            m_shell.open(Shell::MirrorScreen);
    });
    connect(&m_icon, &QSystemTrayIcon::messageClicked, this, [this] {
        if (m_openNotified)
            m_openNotified();
    });
    connect(&shell, &Shell::overviewChanged, this, &Tray::showState);
    connect(&shell, &Shell::settingsChanged, this, &Tray::showState);
    connect(&parts.drive, &Drive::changed, this, &Tray::showState);
    connect(&parts.hub.roster, &Roster::overviewChanged, this, [this] {
        if (m_parts.drive.isOn() && m_drive->text() != u'&' + driveLine())
            showState();
    });
    connect(&parts.alerting.alerts, &Alerts::raised, this, &Tray::notifyOf);
    connect(&shell, &Shell::posted, this,
            [this](const Shell::Notice &notice) { notify(notice.title, notice.text, notice.screen); });

    showState();
    m_icon.show();
}

void Tray::showState()
{
    const Overview &overview = m_shell.overview();
    m_icon.setIcon(trayIcon(overview.state, overview.waiting, m_shell.isPaused()));
    m_pause->setChecked(m_shell.isPaused());
    m_drive->setChecked(m_parts.drive.isOn());
    m_drive->setText(u'&' + driveLine());

    // Windows cuts a tooltip at 127 characters, so what matters most comes first.
    QStringList lines{QGuiApplication::applicationDisplayName() + ": " + overview.headline};
    if (m_shell.isPaused())
        lines.append(tr("Remote control is paused."));
    if (const QList<Request> requests = m_parts.hub.inbox.requests(); !requests.isEmpty()) {
        const Alert oldest = alertFor(requests.first(), m_parts.hub.roster);
        lines.append(inertLine(oldest.subject, 60) + ": " + oldest.reason);
    } else if (!overview.detail.isEmpty()) {
        lines.append(inertLine(overview.detail, 160));
    }
    if (m_parts.drive.isOn())
        lines.append(driveLine());
    m_icon.setToolTip(lines.join(u'\n'));
}

QString Tray::driveLine() const
{
    const QString mode = inertLine(m_parts.drive.mode(), 20).remove(u'&');
    QStringList facts{mode.isEmpty() ? mode : tr("%1 mode").arg(mode),
                      m_parts.drive.foreground().value_or(Operator()).name};
    facts.removeAll(QString());
    return m_parts.drive.isOn() && !facts.isEmpty() ? "Drive: " + facts.join(", ") : QString("Drive");
}

void Tray::setDriveOn(bool isOn)
{
    if (const Result<> switched = m_parts.drive.setOn(isOn, {deskActor}); !switched)
        m_shell.post({"drive", tr("Drive is as it was"), switched.error().message, Shell::SettingsScreen});
    showState();
}

void Tray::listWaitingAgents()
{
    qDeleteAll(std::exchange(m_agentEntries, {}));
    QStringList listedChats;
    for (const Request &request : m_parts.hub.inbox.requests()) {
        if (listedChats.contains(request.chatId) || listedChats.size() == maxAgentsInMenu)
            continue;
        listedChats.append(request.chatId);
        const Alert alert = alertFor(request, m_parts.hub.roster);
        auto *entry =
            new QAction(inertLine(alert.subject, 60).replace(u'&', "&&") + ": " + alert.reason, &m_menu);
        connect(entry, &QAction::triggered, this,
                [this, chatId = request.chatId] { m_shell.open(Shell::MirrorScreen, chatId); });
        m_agentEntries.append(entry);
    }
    m_menu.insertActions(m_firstFixedEntry, m_agentEntries);
}

void Tray::notifyOf(QList<Alert> alerts)
{
    alerts.removeIf(
        [this](const Alert &alert) { return !alert.isReminder && m_isBeingWatched(alert.chatId); });
    if (alerts.isEmpty() || !m_parts.settings.current().notifications)
        return;
    const Alert &first = alerts.first();
    const auto others = static_cast<int>(alerts.size() - 1);
    notify(first.subject,
           others == 0 ? first.body() : tr("%1, and %n more", nullptr, others).arg(first.reason),
           Shell::MirrorScreen, first.chatId);
}

void Tray::notify(const QString &title, const QString &text, Shell::Screen screen, const QString &chatId)
{
    m_openNotified = [this, screen, chatId] { m_shell.open(screen, chatId); };
    m_icon.showMessage(inertLine(title, 100), inertLine(text, 250), applicationIcon());
}

} // namespace cr::desktop
