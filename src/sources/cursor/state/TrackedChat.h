#pragma once

#include "sources/cursor/state/ToolOutcomes.h"
#include "sources/cursor/state/Transcript.h"

#include <QDeadlineTimer>
#include <QSet>

namespace cr::cursor {

/// All that one window has shown of one chat. Snapshot.h turns it into what the hub is told.
class TrackedChat
{
public:
    /// A turn's last row can be drawn this long after its status changes.
    static constexpr std::chrono::milliseconds answerFollowsWithin{1'000};

    void apply(const ChatChange &change);
    void leaveScreen();

    bool isOnScreen() const { return m_isOnScreen; }
    const ChatPanelState &facts() const { return m_facts; }
    const Transcript &transcript() const { return m_transcript; }
    /// Working, or waiting for the user.
    bool isActive() const;
    /// It is scrolled up, and may have rows below that we have not seen.
    bool mayHaveUnseenRows() const { return m_mayHaveUnseenRows; }

    /// See Chat::lastLine.
    QString lastLine() const;

    /// Whether the last turn is over and left no answer. One may yet follow until we are sure.
    bool lacksAnswer() const;
    bool isSureOfLastTurn() const { return m_answerDue.hasExpired(); }

    /// What an offer is called in the inbox: its own id, or a nonce that lasts while it is on offer.
    QString requestKeyOf(const ButtonGroup &offer) const;
    /// The offer behind a request's key, if it is on screen.
    std::optional<ButtonGroup> offer(const QString &requestKey) const;
    /// The mounted element that makes this offer, or null.
    ElementPtr elementOffering(const ButtonGroup &offer) const;
    /// Whether that same tool call is still mounted, and no longer asks.
    bool hasResolved(const Element &card) const;

    /// Whether this is the chat that was known as `provisional` until it got an id.
    bool continues(const TrackedChat &provisional) const;

    ToolOutcomes outcomes;
    QString title;
    std::optional<Tab> tab;
    bool isChoosing = false;       ///< A change in the questionnaire is ours, not the desk's.
    QSet<QString> unreadableMenus; ///< "mode" or "model", if it opened into nothing that we know.
    Picker modeMenu;               ///< What the menus held when they were last opened.
    Picker modelMenu;
    Messages storedBefore; ///< From Cursor's database: older than anything seen on screen.
    Messages storedAfter;  ///< Likewise, but newer, while the chat is off screen.

private:
    void followTurn(bool wasWorking);
    void renewLastLine(bool factsChanged);
    void renewNonces();

    ChatPanelState m_facts;
    Transcript m_transcript;
    QHash<QString, QString> m_nonces; ///< By offer key.
    bool m_isOnScreen = false;
    bool m_mayHaveUnseenRows = true;
    bool m_isStopping = false; ///< A turn that is stopped is not one that went wrong.
    bool m_hasBeenSeen = false;
    QString m_endedTurn; ///< The id of the prompt whose turn is known to be over.
    QDeadlineTimer m_answerDue;
    ElementPtr m_lastSaid; ///< What m_lastLine was made from.
    QString m_lastLine;
};

} // namespace cr::cursor
