#pragma once

#include "frontends/desktop/Shell.h"

#include <QMenu>
#include <QSystemTrayIcon>

namespace cr::desktop {

/// The icon, its menu and its notifications.
class Tray : public QObject
{
    Q_OBJECT

public:
    /// `isBeingWatched` takes a chat's id.
    Tray(const Context &context, Shell &shell, std::function<bool(const QString &)> isBeingWatched);

private:
    void showState();
    QString driveLine() const;
    void setDriveOn(bool isOn);
    void listWaitingAgents();
    void notifyOf(QList<Alert> alerts);
    void notify(const QString &title, const QString &text, Shell::Screen screen, const QString &chatId = {});

    Context m_context;
    Shell &m_shell;
    std::function<bool(const QString &)> m_isBeingWatched;
    QMenu m_menu;
    QAction *m_firstFixedEntry;
    QAction *m_pause = nullptr;
    QAction *m_drive = nullptr;
    QList<QAction *> m_agentEntries;
    QSystemTrayIcon m_icon;
    std::function<void()> m_openNotified;
};

} // namespace cr::desktop
