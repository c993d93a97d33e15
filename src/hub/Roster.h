#pragma once

#include "model/Chat.h"
#include "model/ChatSource.h"
#include "model/Element.h"

#include <QHash>
#include <QObject>

namespace cr {

/// Every chat and window, as their sources last reported them. Held in memory only.
class Roster : public QObject
{
    Q_OBJECT

public:
    /// Whether Cursor can be reached, and if not, why.
    const Health &connection() const { return m_connection; }
    bool isConnected() const { return m_connection.state == Health::State::Ok; }
    /// Whether every window has been read, so that a chat which is not listed does not exist.
    bool isComplete() const;
    /// Whether the chat's window does not answer. Its requests leave the inbox meanwhile, and come back the
    /// same.
    bool isOutOfReach(const QString &chatId) const;

    const QList<Window> &windows() const { return m_windows; }
    const Window *window(const QString &id) const;

    const QList<Chat> &chats() const { return m_chats; }
    /// Null if unknown. Valid until the roster next changes.
    const Chat *chat(const QString &id) const;
    Messages messages(const QString &chatId) const;
    /// The owner of the chat, or if the place names none, of the window. Null if that is unknown.
    ChatSource *sourceOf(const Place &place) const;
    /// The id that a provisional one was merged into; any other id as it is.
    QString resolve(const QString &chatId) const;

    void setConnection(const Health &connection);
    void setWindows(ChatSource *source, const QList<Window> &windows);
    void put(ChatSource *source, Chat chat, const Messages &messages);
    void remove(const QString &chatId);
    void merge(const QString &provisionalId, const QString &chatId);

signals:
    /// Whoever hears of it emits this.
    void turnEnded(const cr::TurnEnd &end);
    /// The connection, a window, or a chat apart from its messages.
    void overviewChanged();
    /// Anything about one chat, its messages and its removal included.
    void chatChanged(const QString &chatId);
    void merged(const QString &provisionalId, const QString &chatId);

private:
    struct Content {
        ChatSource *source = nullptr;
        Messages messages;
    };

    Health m_connection{Health::State::Disconnected, "Looking for Cursor."};
    QList<Window> m_windows;
    ChatSource *m_windowSource = nullptr;
    QList<Chat> m_chats;
    QHash<QString, Content> m_contents;
    QHash<QString, QString> m_mergedInto;
};

} // namespace cr
