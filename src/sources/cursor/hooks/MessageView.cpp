#include "sources/cursor/hooks/MessageView.h"

#include "sources/cursor/StoredElement.h"

#include <algorithm>

namespace cr::cursor {

void MessageView::update(const Conversation &conversation, bool isWorking)
{
    // What is shown stays while the chat grows, up to this many more.
    constexpr qsizetype maxGrowth = 500;
    const QString firstId = m_messages.isEmpty() ? QString() : m_messages.first()->id;
    bool hasReachedFirst = firstId.isEmpty();
    const QHash<QString, Shown> before = std::exchange(m_shown, {});
    m_messages.clear();
    m_hasOlder = !conversation.visitBackwards([&](ChatEntry message) {
        if (m_messages.size() >= m_minCount + (hasReachedFirst ? 0 : maxGrowth))
            return false;
        hasReachedFirst = hasReachedFirst || message.id == firstId;
        message.isRunning = message.isRunning && isWorking;
        const auto known = before.constFind(message.id);
        const bool isSame = known != before.cend() && known->message == message;
        m_messages.append(isSame ? known->element : toElement(message, Element::Origin::Screen));
        m_shown.insert(message.id, {message, m_messages.last()});
        return true;
    });
    std::ranges::reverse(m_messages);
}

void MessageView::showOlder()
{
    m_minCount = m_messages.size() + pageSize;
}

} // namespace cr::cursor
