#pragma once

#include "model/Chat.h"
#include "model/Element.h"

namespace cr {

/// Tells from one chat's successive states when a turn begins: when it works after a new prompt.
class TurnWatch
{
public:
    enum class Change {
        None,
        Began,    ///< Just now, so the agent has changed nothing yet.
        Outdated, ///< There is a newer prompt, whose turn has not begun, or began unseen.
    };

    Change see(const Chat &chat, const Messages &messages);
    /// The chat has left the roster, so turns may pass unseen.
    void loseSight() { m_wasFollowing = false; }

private:
    QString m_promptId;
    bool m_wasAnswered = false;
    bool m_wasFollowing = false;
    bool m_awaitsWork = false;
};

} // namespace cr
