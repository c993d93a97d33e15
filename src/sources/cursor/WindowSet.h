#pragma once

#include "model/ChatSource.h"
#include "sources/cursor/CursorWindow.h"
#include "sources/cursor/launch/PortState.h"

#include <vector>

namespace cr {
struct Hub;
}

namespace cr::cursor {

/// Attaches to all of Cursor's windows, and tells the hub about them and their chats.
class WindowSet : public QObject
{
    Q_OBJECT

public:
    /// The hub is told that `source` and `owner` stand behind what is published.
    WindowSet(Hub &hub, ChatSource &source, RequestOwner &owner, const QUrl &endpoint, Page::Options options);

    /// The window that speaks for a chat, since one can be open in two; or the window named. Null if unknown.
    CursorWindow *find(const Place &place) const;
    /// The same, if it answers now.
    Result<CursorWindow *> reach(const Place &place) const;

    void publishChat(const QString &chatId);
    void reinstall(const PageScript &script);
    /// Lets go of every window, and attaches afresh.
    void reattach(const QUrl &endpoint, std::chrono::milliseconds pollInterval);
    /// What the hub is told while there is no window.
    void explainAbsence(const QString &why);

    /// Since anyone last touched any of the windows.
    std::chrono::milliseconds untouchedFor() const;

signals:
    void selectorsRejected(const QString &entry);
    void portSeen(cr::cursor::PortState state);

private:
    void onTargetsListed(const QList<cdp::Target> &targets);
    void onDiscoveryFailed(const Error &error);
    void attach(const cdp::Target &target);
    void detachUnless(const std::function<bool(const CursorWindow &)> &stays);
    bool anyIsOpen() const;
    void publishWindows(PortState withoutWindow);

    Hub &m_hub;
    ChatSource &m_source;
    RequestOwner &m_owner;
    Page::Options m_options;
    cdp::Discovery m_discovery;
    QString m_whyAbsent;
    PortState m_withoutWindow = PortState::Unknown;
    std::vector<std::unique_ptr<CursorWindow>> m_windows;
};

} // namespace cr::cursor
