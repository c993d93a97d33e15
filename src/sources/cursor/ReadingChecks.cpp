#include "sources/cursor/ReadingChecks.h"

#include "hub/Roster.h"

#include <QCoreApplication>

#include <algorithm>

namespace cr::cursor {
namespace {

struct ReadingWording {
    Q_DECLARE_TR_FUNCTIONS(ReadingChecks)
};

Check chatCheck(const Roster &roster)
{
    Check check{check_name::chat, Check::State::Degraded, ReadingWording::tr("No chat has been read yet."),
                ReadingWording::tr("Open an agent chat in Cursor.")};
    const auto isReadByHooks = [](const Chat &chat) {
        return chat.can(Ability::StopAtNextStep) && chat.health.state == Health::State::Ok;
    };
    if (std::ranges::any_of(roster.chats(), isReadByHooks))
        return {check_name::chat};
    for (const Window &window : roster.windows()) {
        const Chat *shown = roster.chat(window.activeChatId);
        const Health &health = shown ? shown->health : window.health;
        if (shown && health.state == Health::State::Ok)
            return {check_name::chat};
        if (!health.detail.isEmpty())
            check.fix = health.detail;
    }
    return check;
}

} // namespace

QList<Check> readingChecks(const Roster &roster)
{
    QList<Check> found{chatCheck(roster)};
    for (const Window &window : roster.windows()) {
        if (window.health.state != Health::State::Ok)
            found.append({"window", Check::State::Degraded,
                          ReadingWording::tr("Nothing is read from %1.").arg(window.project),
                          window.health.detail});
    }
    for (const Chat &chat : roster.chats()) {
        // What hooks cannot do is no fault of the set-up.
        for (Check capability : chat.windowId.isEmpty() ? QList<Check>() : chat.capabilities) {
            if (capability.state != Check::State::Works)
                capability.reason = chat.project + ": " + capability.reason;
            const auto known = std::ranges::find(found, capability.name, &Check::name);
            if (known == found.end())
                found.append(capability);
            else if (capability.state > known->state)
                *known = capability;
        }
    }
    return found;
}

} // namespace cr::cursor
