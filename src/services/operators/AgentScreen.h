#pragma once

#include "hub/EventLog.h"

namespace cr {

struct Hub;

/// What one agent has done. Each list has the newest first.
struct AgentScreen {
    QList<Event> activity;
    QStringList files; ///< Those that it has reported, and those that its chat shows an edit of.
    QStringList decisions;

    static Result<AgentScreen> of(const QString &chatId, const Hub &hub);
};

/// The kinds of event that an agent reports itself.
namespace agent_event {
inline constexpr char activity[] = "activity";
inline constexpr char decision[] = "decision";
inline constexpr char file[] = "file";
} // namespace agent_event

QJsonObject toJson(const AgentScreen &screen);

} // namespace cr
