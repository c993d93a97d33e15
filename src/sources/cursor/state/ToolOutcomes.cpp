#include "sources/cursor/state/ToolOutcomes.h"

#include "hub/Timing.h"

#include <algorithm>

namespace cr::cursor {
namespace {

QString cardKeyOf(const Element &element)
{
    const QString id = toolCallIdIn(element);
    return id.isEmpty() ? element.id : id;
}

} // namespace

QString toolCallIdIn(const Element &element)
{
    if (const auto *command = element.as<RunCommand>())
        return command->toolCallId;
    const auto *call = element.as<ToolCall>();
    return call ? call->toolCallId : QString();
}

void ToolOutcomes::notePress(const Element &card, Answer answer)
{
    const Timing timing;
    m_cards[cardKeyOf(card)].presses.append(
        {answer, QDeadlineTimer(timing.confirmWithin), QDeadlineTimer(timing.correctClickWithin)});
}

void ToolOutcomes::forgetPress(const Element &card)
{
    if (QList<Press> &presses = m_cards[cardKeyOf(card)].presses; !presses.isEmpty())
        presses.removeLast();
}

Item ToolOutcomes::follow(Item item, bool isTurnStopped)
{
    const QString key = cardKeyOf(*item.element);
    if (item.asks()) {
        m_cards[key].isAsking = true;
        m_cards[key].answer = Answer::Unknown;
        return item;
    }
    const auto *call = item.element->as<ToolCall>();
    const auto card = m_cards.find(key);
    if (!call || card == m_cards.end())
        return item;
    if (std::exchange(card->isAsking, false) || call->outcome == ToolCall::Outcome::Skipped) {
        card->answer = answerShownBy(*card, *call, isTurnStopped);
        card->presses.clear();
    }
    if (card->answer == Answer::Unknown || call->loading ||
        (card->answer == Answer::Yes && call->outcome != ToolCall::Outcome::Unknown))
        return item;

    Element ended = *item.element;
    std::get<ToolCall>(ended.content).outcome =
        card->answer == Answer::Yes ? ToolCall::Outcome::Ran : ToolCall::Outcome::Skipped;
    item.element = std::make_shared<const Element>(std::move(ended));
    return item;
}

ToolOutcomes::Answer ToolOutcomes::answerTo(const Element &card) const
{
    return m_cards.value(cardKeyOf(card)).answer;
}

ToolOutcomes::Answer ToolOutcomes::answerShownBy(const Card &card, const ToolCall &call, bool isTurnStopped)
{
    if (call.outcome == ToolCall::Outcome::Skipped)
        return Answer::No;
    const Press last = card.presses.value(card.presses.size() - 1);
    const bool isContested = std::ranges::any_of(card.presses, [&last](const Press &press) {
        return press.answer != last.answer && !press.mayLandUntil.hasExpired();
    });
    const Answer pressed = last.provesUntil.hasExpired() ? Answer::Unknown : last.answer;
    // Cursor may be slow to draw a skipped card as ended, so running proves nothing against our Skip.
    if (call.loading)
        return pressed == Answer::No ? Answer::Unknown : Answer::Yes;
    return isContested || isTurnStopped ? Answer::Unknown : pressed;
}

} // namespace cr::cursor
