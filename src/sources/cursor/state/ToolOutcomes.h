#pragma once

#include "sources/cursor/state/PageReport.h"

#include <QDeadlineTimer>
#include <QHash>

namespace cr::cursor {

/// How the tool calls that asked for approval were answered. Cursor draws most skipped cards just like those
/// that ran, so this goes by our own press, and by a card that is seen running.
class ToolOutcomes
{
public:
    enum class Answer { Unknown, Yes, No };

    void notePress(const Element &card, Answer answer);
    /// For a press that was refused, and so clicked nothing.
    void forgetPress(const Element &card);

    /// Takes each item as it is reported, and returns it with its outcome. A Stop ends cards unanswered.
    Item follow(Item item, bool isTurnStopped);
    Answer answerTo(const Element &card) const;

private:
    struct Press {
        Answer answer = Answer::Unknown;
        QDeadlineTimer provesUntil; ///< After this, someone at the desk may be who answered.
        QDeadlineTimer mayLandUntil;
    };

    struct Card {
        QList<Press> presses;
        bool isAsking = true;
        Answer answer = Answer::Unknown;
    };

    static Answer answerShownBy(const Card &card, const ToolCall &call, bool isTurnStopped);

    QHash<QString, Card> m_cards;
};

/// Empty for another kind of element, and where the markup has no id.
QString toolCallIdIn(const Element &element);

} // namespace cr::cursor
