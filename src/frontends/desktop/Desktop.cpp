#include "frontends/desktop/Desktop.h"

#include <QApplication>

using namespace std::chrono_literals;

namespace cr::desktop {
namespace {
/// A panel takes a while to come up at log-in, or to come back after a crash.
constexpr std::chrono::seconds slowestTray = 8s;
} // namespace

Desktop::Desktop(const Parts &parts)
    : m_parts(parts), m_shell(parts), m_windows(parts, m_shell), m_announcer(parts, m_shell),
      m_speaker(parts, m_shell), m_timeout(slowestTray)
{
    QApplication::setQuitOnLastWindowClosed(false);
    connect(&m_windows, &Windows::lastClosed, this, [this] {
        if (!hasTray())
            m_shell.quit();
    });
    connect(&m_trayWatch, &QTimer::timeout, this, &Desktop::watchTray);
    m_trayWatch.start(2s);
    hasTray();
}

void Desktop::present()
{
    const bool isFirstRun =
        m_parts.access.check().state != Check::State::Works && m_parts.telegramUsers.all().isEmpty();
    if (!isFirstRun || !hasTray())
        m_windows.open(Shell::MirrorScreen);
    if (isFirstRun)
        m_windows.open(Shell::SetupScreen);
}

bool Desktop::hasTray()
{
    const bool isAvailable = QSystemTrayIcon::isSystemTrayAvailable();
    if (isAvailable && !m_tray)
        m_tray.emplace(m_parts, m_shell, std::bind_front(&Windows::hasInFront, &m_windows));
    return isAvailable;
}

/// A program that can run commands must never run unseen.
void Desktop::watchTray()
{
    if (hasTray())
        m_timeout = QDeadlineTimer(slowestTray);
    else if (m_timeout.hasExpired() && !m_windows.anyIsOpen())
        m_windows.open(Shell::MirrorScreen);
}

} // namespace cr::desktop
