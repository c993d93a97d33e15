#pragma once

#include "model/Chat.h"
#include "model/Element.h"

#include <QJsonObject>

#include <optional>

// What the page script reports (resources/page/watcher.js), as typed values.
namespace cr::cursor {

/// What a chat shows around its transcript.
struct Facts {
    /// What the chat's own status attribute claims.
    enum class Status { Missing, Idle, Working, Thinking, Waiting, Unknown };

    QString title;
    Status status = Status::Missing;
    bool canStop = false;
    bool hasQuestion = false;
    bool hasSubagents = false;
    bool hasInput = false;
    QList<QueueItem> queue;
    Activity activity;
    bool isUnread = false;
    bool isVirtual = false;
    bool endIsMounted = true;
    QString lastDraft;
};

/// A message or a tool call.
struct Item {
    ElementPtr element; ///< A RunCommand's actions have no handles yet.
    bool asks = false;  ///< It waits for the user.
    bool commandIsWhole = false;
};

/// A mounted row.
struct RowPlace {
    std::optional<int> index; ///< In Cursor's whole list.
    QStringList itemIds;
};

struct ChatChange {
    QString key;
    std::optional<Facts> facts;
    QList<Item> items;
    /// Set if the mounted rows changed: that many stay, and `rows` follow them.
    std::optional<qsizetype> keptRows;
    QList<RowPlace> rows;
};

struct Report {
    QStringList chatsOnScreen;
    bool isHidden = false;
    bool isAgentsWindow = false;
    QList<ChatChange> changes;

    /// Sanitises all HTML on the way in.
    static Report fromJson(const QJsonObject &json);
};

/// The page script's word for an action's type.
QString pageNameOf(Action::Type type);

} // namespace cr::cursor
