#include "services/review/changes/TurnWatch.h"

#include <algorithm>

namespace cr {

TurnWatch::Change TurnWatch::see(const Chat &chat, const Messages &messages)
{
    const auto prompt = std::find_if(messages.rbegin(), messages.rend(),
                                     [](const ElementPtr &element) { return element->as<HumanMessage>(); });
    const bool isLive = chat.health.state == Health::State::Ok;
    // With messages but no prompt among them, one that turns up may be an old one scrolled into view.
    const bool wasFollowing =
        std::exchange(m_wasFollowing, isLive && (prompt != messages.rend() || messages.isEmpty()));
    if (prompt == messages.rend())
        return Change::None;

    const bool isAnswered = std::any_of(messages.rbegin(), prompt, [](const ElementPtr &element) {
        return !element->as<Thought>() && !element->as<Loading>();
    });
    // A prompt that is edited and sent again keeps its id, and loses its answer.
    const bool isSentAgain = std::exchange(m_wasAnswered, isAnswered) && !isAnswered;
    const bool isNew = std::exchange(m_promptId, (*prompt)->id) != (*prompt)->id || isSentAgain;
    m_awaitsWork = (m_awaitsWork || isNew) && (wasFollowing || !isAnswered);

    const bool works = isWorking(chat.status) || chat.status == AgentStatus::WaitingApproval;
    if (isLive && works && std::exchange(m_awaitsWork, false))
        return Change::Began;
    return isNew ? Change::Outdated : Change::None;
}

} // namespace cr
