#include "services/operators/AgentScreen.h"

#include "hub/Hub.h"

#include <QJsonArray>

namespace cr {

Result<AgentScreen> AgentScreen::of(const QString &chatId, const Hub &hub)
{
    constexpr int eventsRead = 1'000;
    constexpr qsizetype maxOfEach = 100;
    const auto events = hub.events.ofChat(hub.roster.resolve(chatId), eventsRead);
    if (!events)
        return events.error();

    AgentScreen screen;
    for (const Event &event : *events) {
        if (event.kind == agent_event::file)
            screen.files.append(event.detail);
        else if (event.kind == agent_event::decision)
            screen.decisions.append(event.detail);
        else
            screen.activity.append(event);
    }
    const Messages messages = hub.roster.messages(chatId);
    for (qsizetype at = messages.size() - 1; at >= 0; --at) {
        const auto *call = messages[at]->as<ToolCall>();
        if (call && !call->filename.isEmpty() && (call->additions || call->deletions || call->diff))
            screen.files.append(call->filename);
    }
    screen.files.removeDuplicates();
    return AgentScreen{screen.activity.mid(0, maxOfEach), screen.files.mid(0, maxOfEach),
                       screen.decisions.mid(0, maxOfEach)};
}

QJsonObject toJson(const AgentScreen &screen)
{
    QJsonArray activity;
    for (const Event &event : screen.activity)
        activity.append(toJson(event));
    return {{"activity", activity},
            {"files", QJsonArray::fromStringList(screen.files)},
            {"decisions", QJsonArray::fromStringList(screen.decisions)}};
}

} // namespace cr
