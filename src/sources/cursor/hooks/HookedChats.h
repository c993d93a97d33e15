#pragma once

#include "sources/cursor/ChatCatalog.h"
#include "sources/cursor/hooks/ChatIndex.h"
#include "sources/cursor/hooks/DiskWatcher.h"
#include "sources/cursor/hooks/HookedChat.h"

namespace cr::cursor {

/// The recent chats: finds them, keeps each supplied from Cursor's files, and lets old ones go.
class HookedChats : public QObject
{
    Q_OBJECT

public:
    HookedChats(Database &state, ChatDatabase &cursorDatabase, ChatCatalog &catalog);

    /// Lists the chats that an earlier run has heard of. If there are any, this switches it on.
    /// Without hooks on this computer, only those in WSL count.
    void restore(bool hasLocalHooks);
    /// While off there are no chats, and no file is followed.
    void setOn(bool isOn);
    bool isOn() const { return m_isOn; }
    /// Whether Cursor's list of chats has been read.
    bool isListed() const { return m_isListed; }
    void followNewDatabasePath();

    HookedChat *find(const QString &chatId) const { return m_chats.value(chatId); }
    QList<HookedChat *> all() const { return m_chats.values(); }
    /// The call's chat, which is listed if it was not.
    HookedChat &chatOf(const HookCall &call);
    /// Cursor has gone at that time.
    void interruptAll(const QDateTime &at);

signals:
    /// Also for one that has gone.
    void chatChanged(const QString &chatId);
    void listed();

private:
    HookedChat &add(const QString &chatId);
    void remove(const QString &chatId);
    void onChanged(HookedChat &chat);
    void onHeaderChanged(const QString &chatId);
    void onDatabaseRead();
    void onLogged(const QList<LogEvent> &events);
    void followTranscript(const HookedChat &chat);
    QDateTime lastActiveAt(const HookedChat &chat) const;
    HookedChat *oldestAtRest() const;

    ChatDatabase &m_cursorDatabase;
    ChatCatalog &m_catalog;
    ChatIndex m_index;
    DiskWatcher m_watcher;
    QHash<QString, HookedChat *> m_chats; ///< Children of this.
    QHash<QString, DiskWatcher::FollowedTranscript> m_followed;
    QHash<QString, LogEvent> m_unlistedEvents; ///< The last of each chat that is not listed yet.
    QDateTime m_goneAt;                        ///< The log may tell of turns from before it, which are over.
    QTimer m_review;
    bool m_isOn = false;
    bool m_isListed = false;
};

} // namespace cr::cursor
