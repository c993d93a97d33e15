#pragma once

#include "sources/cursor/Transcript.h"

namespace cr {
class Inbox;
}

namespace cr::cursor {

/// One chat as one window has shown it.
class MirroredChat
{
public:
    struct Snapshot {
        Chat chat;
        Messages messages;
        QList<Request> requests;
    };

    explicit MirroredChat(QString id);

    void apply(const ChatChange &change);
    void leaveScreen();

    bool isOnScreen() const { return m_isOnScreen; }
    const Facts &facts() const { return m_facts; }
    /// Working, or waiting for the user.
    bool isActive() const;

    /// What the hub is told. The window's health outranks the chat's own.
    Snapshot snapshot(const Window &window, const Inbox &inbox);

    /// The pending card behind a request's key, or null.
    ElementPtr card(const QString &requestKey) const;
    /// Whether that same tool call is still mounted, and no longer pending.
    bool hasResolved(const Element &card) const;

    /// Whether this is the chat that was known as `provisional` until it got an id.
    bool continues(const MirroredChat &provisional) const;

private:
    /// A command that waits for an answer.
    struct PendingCard {
        QString requestKey;
        ElementPtr shown; ///< With handles.
    };

    Health health() const;
    Request requestFor(const Transcript::Entry &entry) const;
    bool isDuplicated(const RunCommand &card) const;

    QString m_id;
    Facts m_facts;
    Transcript m_transcript;
    QHash<QString, PendingCard> m_cards; ///< By element id.
    bool m_isOnScreen = false;
    bool m_mayHaveUnseenRows = true;
};

} // namespace cr::cursor
