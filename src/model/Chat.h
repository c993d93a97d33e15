#pragma once

#include "model/Abilities.h"
#include "model/Check.h"
#include "model/Controls.h"
#include "model/Folder.h"
#include "model/Request.h"

namespace cr {

enum class AgentStatus { Idle, Thinking, Generating, RunningTool, WaitingApproval, Failed, Unknown };

inline bool isWorking(AgentStatus status)
{
    return status == AgentStatus::Thinking || status == AgentStatus::Generating ||
           status == AgentStatus::RunningTool;
}

/// How far what we show of a chat can be trusted.
struct Health {
    enum class State { Ok, Disconnected, Unreadable, Stale };

    State state = State::Ok;
    QString detail;

    bool operator==(const Health &) const = default;
};

struct Activity {
    enum class Source { None, Shimmer, LoadingTool, LoadingIndicator, TailThought };

    Source source = Source::None;
    QString text;

    bool operator==(const Activity &) const = default;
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
    QString error; ///< What went wrong, if the status is Failed.
    QString revealHandle;
    Picker mode;
    Picker model;
    std::optional<Questionnaire> questionnaire;
    BackgroundWork background;
    ChangedFiles changedFiles;
    QList<Check> capabilities;
    Folder folder;
    QString lastLine; ///< The latest thing said or done. Text that is still being streamed does not count.
    QString lane;     ///< One action at a time runs in each lane. Empty for a lane of the chat's own.
    Abilities abilities = windowAbilities;
    QString kind;          ///< What clients call the chats of a source other than the default one.
    bool isSilent = false; ///< It was working, and has told nothing for so long that its status is unknown.
    QDateTime activeAt;    ///< When it was last at work, if it is not now and its source knows.

    std::optional<Request::Kind> waitsFor; ///< That of its source's first request. Set by the hub.

    bool can(Ability ability) const { return abilities.testFlag(ability); }
    bool operator==(const Chat &) const = default;
};

/// Something that owns chats.
struct SourceInfo {
    QString name; ///< Fit to begin a sentence.
    /// Begins the id of each of its chats. The default source has none.
    QString chatIdPrefix;
    Health health;
    /// Whether all of its chats are listed, so that one which is not does not exist.
    bool isListComplete = false;

    bool isConnected() const { return health.state == Health::State::Ok; }
    bool operator==(const SourceInfo &) const = default;
};

/// The end of a turn, as a hook reports it. That depends on no markup, so the chat may be one that we cannot
/// see.
struct TurnEnd {
    QString chatId;
    QString project;
    bool hasFailed = false;
};

struct Window {
    QString id;
    QString project;
    QString url;
    QString activeChatId;
    Health health; ///< Explains a window that shows no chat.
    Folder folder;

    bool operator==(const Window &) const = default;
};

} // namespace cr
