#pragma once

#include "ports/ChatSource.h"
#include "sources/cursor/CursorWindow.h"
#include "sources/cursor/launch/PortState.h"

#include <vector>

namespace cr {
class Roster;
}

namespace cr::cursor {

/// Attaches to all of Cursor's windows, and tells the hub about them.
class WindowSet : public QObject
{
    Q_OBJECT

public:
    /// The hub is told that `source` stands behind the windows.
    WindowSet(Roster &roster, ChatSource &source, Database &database, const QUrl &endpoint,
              Page::Options options);

    /// The window that speaks for a chat, since one can be open in two; or the window named. Null if unknown.
    CursorWindow *find(const ChatOrWindow &place) const;
    /// The same, if it answers now.
    Result<CursorWindow *> reach(const ChatOrWindow &place) const;

    bool anyIsOpen() const;

    void reinstall(const PageScript &script);
    /// Lets go of every window, and attaches afresh.
    void reattach(const QUrl &endpoint, std::chrono::milliseconds pollInterval);

    /// Since anyone last touched any of the windows.
    std::chrono::milliseconds untouchedFor() const;

signals:
    /// Also for one that has gone.
    void chatChanged(const QString &chatId);
    void selectorsRejected(const QString &entry);
    void portSeen(cr::cursor::PortState state);

private:
    void onTargetsListed(const QList<cdp::Target> &targets);
    void onDiscoveryFailed(const Error &error);
    void attach(const cdp::Target &target);
    void detachUnless(const std::function<bool(const CursorWindow &)> &stays);
    void publishWindows(PortState withoutWindow);

    Roster &m_roster;
    ChatSource &m_source;
    Database &m_database;
    Page::Options m_options;
    cdp::Discovery m_discovery;
    PortState m_withoutWindow = PortState::Unknown;
    std::vector<std::unique_ptr<CursorWindow>> m_windows;
};

} // namespace cr::cursor
