#include "hub/ChatChoice.h"

#include "hub/Roster.h"

namespace cr {
namespace {

int urgencyOf(const Chat &chat)
{
    if (chat.status == AgentStatus::WaitingApproval)
        return 2;
    return isWorking(chat.status) || chat.isSilent ? 1 : 0;
}

} // namespace

QString chatAtHand(const Roster &roster)
{
    for (const Window &window : roster.windows()) {
        if (const Chat *shown = roster.chat(window.activeChatId))
            return shown->id;
    }
    const bool isConnected = roster.defaultSource().isConnected();
    const Chat *best = nullptr;
    for (const Chat &chat : roster.chats()) {
        // One that could be brought on screen is only a tab until then.
        if (roster.isOfDefaultSource(chat) && (!chat.can(Ability::Reveal) || !isConnected) &&
            (!best ||
             std::pair(urgencyOf(chat), chat.activeAt) > std::pair(urgencyOf(*best), best->activeAt)))
            best = &chat;
    }
    return best ? best->id : QString();
}

QString chatShownBeside(const QString &chatId, const Roster &roster)
{
    const Chat *chat = roster.chat(chatId);
    const Window *window = chat ? roster.window(chat->windowId) : nullptr;
    return window ? window->activeChatId : QString();
}

} // namespace cr
