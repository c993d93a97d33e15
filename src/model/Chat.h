#pragma once

#include <QList>
#include <QString>

namespace cr {

enum class AgentStatus { Idle, Thinking, Generating, RunningTool, WaitingApproval, Failed, Unknown };

/// How far what we show of a chat can be trusted.
struct Health {
    enum class State { Ok, Disconnected, Unreadable, Stale };

    State state = State::Ok;
    QString detail;

    bool operator==(const Health &) const = default;
};

struct Activity {
    enum class Source { None, Shimmer, LoadingTool, LoadingIndicator };

    Source source = Source::None;
    QString text;

    bool operator==(const Activity &) const = default;
};

/// A prompt in the agent's own queue.
struct QueueItem {
    QString id;
    QString text;

    bool operator==(const QueueItem &) const = default;
};

/// Everything about a chat but its messages.
struct Chat {
    QString id;
    QString title;
    QString project;
    QString windowId;
    AgentStatus status = AgentStatus::Unknown;
    Health health;
    Activity activity;
    bool inputAvailable = false;
    QList<QueueItem> queue;

    bool operator==(const Chat &) const = default;
};

struct Window {
    QString id;
    QString project;
    QString url;
    QString activeChatId;
    Health health; ///< Explains a window that shows no chat.

    bool operator==(const Window &) const = default;
};

} // namespace cr
