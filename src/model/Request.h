#pragma once

#include "model/Risk.h"

#include <QDateTime>
#include <QList>
#include <QStringList>

#include <algorithm>
#include <optional>

namespace cr {

/// A button that the user can be offered.
struct Action {
    enum class Type {
        Approve,
        Reject,
        Always, ///< Approves this request and later ones.
        Other,  ///< Neither a yes nor a no.
    };

    QString label;
    Type type = Type::Reject;
    QString role;   ///< What it does, in its owner's words: run, skip, build, stop and so on.
    QString handle; ///< Set by the inbox.
    /// The rules for auto-approval that it stores. They are shown before it is pressed.
    QStringList rules;

    /// Whether it answers with words that the user has to type.
    bool takesText() const { return role == u"reply"; }
    bool operator==(const Action &) const = default;
};

/// Whatever Cursor's order, no is on the left and yes on the right, on every front end.
inline QList<Action> inDisplayOrder(QList<Action> actions)
{
    std::stable_partition(actions.begin(), actions.end(),
                          [](const Action &one) { return one.type != Action::Type::Approve; });
    return actions;
}

/// Something that needs the user: an item of the inbox.
struct Request {
    enum class Kind {
        Command,   ///< The agent wants to run `command`.
        Approval,  ///< The agent wants to do what `description` says.
        Question,  ///< The chat's questionnaire.
        Failure,   ///< The turn went wrong, and can be continued.
        Attention, ///< The chat wants the user, but cannot be answered from here. It may have a `command`.
        Prompt,    ///< The outbox entry `key` needs a decision.
        Control,   ///< Not listed: buttons that need nobody, such as Build, but have handles too.
        Decision,  ///< A question of our own, or one that an agent has asked over MCP.
    };

    QString id; ///< Set by the inbox.
    QString chatId;
    QString key; ///< Tells the owner's requests in one chat apart: a tool call id, for one.
    Kind kind = Kind::Attention;
    QString description;
    QString command;
    QString draft;
    QString warning;
    QList<Action> actions;
    QDateTime since;          ///< When it was first seen. Set by the inbox, and no part of a handle.
    std::optional<Risk> risk; ///< For a command or a diff. Set by the assessor, and no part of a handle.
    QString diff;             ///< What an approval would write, as a unified diff.
    QString output;           ///< Of the failed check that a decision is about.
    QString workingFolder;    ///< Where the command starts, if that is known and is not the chat's folder.

    bool isApproval() const { return kind == Kind::Command || kind == Kind::Approval; }
    bool isBlocked() const { return risk && risk->level == Risk::Level::Block; }
    /// False for a command that may still be being written, and for a chat that is yet to be shown.
    bool isReadyToAnswer() const
    {
        const auto approves = [](const Action &action) {
            return action.type == Action::Type::Approve || action.type == Action::Type::Always;
        };
        return kind != Kind::Attention &&
               (isBlocked() || !isApproval() || std::ranges::any_of(actions, approves));
    }
    bool operator==(const Request &) const = default;
};

} // namespace cr
