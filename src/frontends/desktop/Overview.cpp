#include "frontends/desktop/Overview.h"

#include "hub/Hub.h"

#include <algorithm>

namespace cr::desktop {
namespace {

/// Why we cannot vouch for "idle", if we cannot. A window with no chat open is no fault while another has
/// one.
std::optional<QString> doubtAbout(const Roster &roster)
{
    std::optional<QString> withoutChat;
    bool anyIsRead = false;
    for (const Window &window : roster.windows()) {
        const Chat *shown = roster.chat(window.activeChatId);
        const Health &health = shown ? shown->health : window.health;
        const QString why = window.project.isEmpty() ? health.detail : window.project + ": " + health.detail;
        if (!shown && health.state == Health::State::Unreadable)
            withoutChat = why;
        else if (health.state != Health::State::Ok)
            return why;
        else
            anyIsRead = true;
    }
    if (const auto silent = std::ranges::find(roster.chats(), true, &Chat::isSilent);
        silent != roster.chats().end())
        return silent->project + ": " + silent->health.detail;
    return anyIsRead ? std::nullopt : withoutChat;
}

} // namespace

Overview Overview::of(const Hub &hub)
{
    const Roster &roster = hub.roster;
    const auto waiting = static_cast<int>(hub.inbox.requests().size());
    const auto working = static_cast<int>(std::ranges::count_if(roster.chats(), isWorking, &Chat::status));
    const std::optional<QString> doubt = doubtAbout(roster);

    if (waiting > 0)
        return {State::NeedsYou, waiting,
                waiting == 1 ? tr("1 request needs you") : tr("%n requests need you", nullptr, waiting)};
    const auto worksInReach = [&roster](const Chat &chat) {
        return isWorking(chat.status) && roster.sourceInfo(chat.id).isConnected();
    };
    if (const SourceInfo cursor = roster.defaultSource();
        !cursor.isConnected() && std::ranges::none_of(roster.chats(), worksInReach))
        return {State::NoCursor, 0, tr("Cursor is not connected"), cursor.health.detail};
    if (doubt)
        return {State::CannotRead, 0, tr("Cannot read Cursor"), *doubt};
    if (working > 0)
        return {State::Working, 0,
                working == 1 ? tr("1 agent is working") : tr("%n agents are working", nullptr, working)};
    return {State::Idle, 0, tr("Idle"), tr("Nothing needs you.")};
}

} // namespace cr::desktop
