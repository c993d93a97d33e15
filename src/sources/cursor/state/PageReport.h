#pragma once

#include "model/Chat.h"
#include "model/Element.h"

#include <QJsonObject>

#include <optional>

// What the page script reports (resources/page/watch/), as typed values.
namespace cr::cursor {

/// Anything with buttons that the user may press from afar (resources/page/read/button-group.js).
struct ButtonGroup {
    enum class Kind { Command, Approval, Question, Plan, Job, Queued, Files };

    Kind kind = Kind::Command;
    QString key;
    bool hasOwnId = false;
    QString description;
    QString text;
    bool isWhole = false;
    QList<Action> actions; ///< Without handles.

    bool isApproval() const { return kind == Kind::Command || kind == Kind::Approval; }
};

/// What a chat shows around its transcript.
struct ChatPanelState {
    /// What the chat's own status attribute claims.
    enum class Status { Missing, Idle, Cancelled, Working, Thinking, Waiting, Unknown };

    QString title;
    Status status = Status::Missing;
    bool canStop = false;
    int stopClicks = 0;
    bool hasSendButton = false;
    bool isAtRest = false; ///< That button offers to send or to dictate.
    int inputs = 0;
    Activity activity;
    QString banner;
    QString looseText;
    bool isVirtual = false;
    bool endIsMounted = true;
    QString lastDraft;

    bool hasModeMenu = false;
    QString mode;
    bool hasModelMenu = false;
    QString model;

    // The toolbar. The actions of each part are those of its offer.
    QList<ButtonGroup> offers;
    QList<QueueItem> queue;
    BackgroundWork background;
    int changedFiles = 0;
    bool hasQuestion = false;
    std::optional<Questionnaire> questionnaire;
    QString selection; ///< What is chosen and typed in it, to be compared.
};

/// A message, a thought or a tool call.
struct Item {
    ElementPtr element; ///< Without actions.
    std::shared_ptr<const ButtonGroup> offer;
    bool isRunningSubagent = false;

    bool asks() const { return offer && offer->isApproval(); }
};

/// A mounted row.
struct RowPlace {
    std::optional<int> index; ///< In Cursor's whole list.
    QStringList itemIds;
};

struct ChatChange {
    QString key;
    std::optional<ChatPanelState> facts;
    QList<Item> items;
    /// Set if the mounted rows changed: that many stay, and `rows` follow them.
    std::optional<qsizetype> keptRows;
    QList<RowPlace> rows;
};

/// A tab or a sidebar row.
struct Tab {
    QString id; ///< Many have none.
    QString title;
    QString project;
    bool isActive = false;
    bool isWaiting = false;
    bool isWorking = false;

    bool operator==(const Tab &) const = default;
};

struct WindowOverview {
    QStringList chatsOnScreen;
    QList<Tab> tabs;
    bool isHidden = false;
    QString title;
    QString invalidEntry; ///< Of the newest selectors, if the page could not use them.
    int editorTabs = 0;
};

struct PageReport {
    std::optional<WindowOverview> overview; ///< Only if it changed.
    QList<ChatChange> changes;

    /// Sanitises all HTML on the way in.
    static PageReport fromJson(const QJsonObject &json);
};

/// Text in markup that we do not know, as a message that says so.
ElementPtr guessedMessage(const QString &id, const QString &text);

} // namespace cr::cursor
