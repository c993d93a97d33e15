#pragma once

#include "model/Chat.h"
#include "model/Element.h"
#include "ports/ChatSource.h"

#include <QHash>
#include <QMap>
#include <QObject>

namespace cr {

/// Every chat and window, as their sources last reported them. Held in memory only.
class Roster : public QObject
{
    Q_OBJECT

public:
    /// The source that has, or would have, a chat of this id.
    SourceInfo sourceInfo(const QString &chatId) const;
    /// The one whose chats the user sees without choosing, and which `connected` is about.
    SourceInfo defaultSource() const { return sourceInfo({}); }
    bool isOfDefaultSource(const Chat &chat) const { return sourceInfo(chat.id).chatIdPrefix.isEmpty(); }
    /// Whether the chat, or its window, does not answer. Its requests leave the inbox meanwhile, and come
    /// back the same.
    bool isOutOfReach(const QString &chatId) const;

    const QList<Window> &windows() const { return m_windows; }
    const Window *window(const QString &id) const;

    const QList<Chat> &chats() const { return m_chats; }
    /// Null if unknown. Valid until the roster next changes.
    const Chat *chat(const QString &id) const;
    Messages messages(const QString &chatId) const;
    /// The owner of the chat, or if the place names none, of the window. Null if that is unknown.
    ChatSource *sourceOf(const ChatOrWindow &place) const;
    /// The id that a provisional one was merged into; any other id as it is.
    QString resolve(const QString &chatId) const;
    QString laneOf(const ChatOrWindow &place) const;

    /// Replaces the one with the same prefix.
    void setSource(const SourceInfo &source);
    void setWindows(ChatSource *source, const QList<Window> &windows);
    void put(ChatSource *source, Chat chat, const Messages &messages);
    void remove(const QString &chatId);
    void merge(const QString &provisionalId, const QString &chatId);

signals:
    /// Whoever hears of it emits this.
    void turnEnded(const cr::TurnEnd &end);
    /// Its source emits this when a prompt that it has postponed could go now.
    void readyForPrompt();
    /// A source, a window, or a chat apart from its messages.
    void overviewChanged();
    /// Anything about one chat, its messages and its removal included.
    void chatChanged(const QString &chatId);
    void merged(const QString &provisionalId, const QString &chatId);

private:
    struct Content {
        ChatSource *source = nullptr;
        Messages messages;
    };

    QMap<QString, SourceInfo> m_sources; ///< By prefix.
    QList<Window> m_windows;
    ChatSource *m_windowSource = nullptr;
    QList<Chat> m_chats;
    QHash<QString, Content> m_contents;
    QHash<QString, QString> m_mergedInto;
};

} // namespace cr
