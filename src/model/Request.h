#pragma once

#include <QList>
#include <QString>

namespace cr {

/// A button that the user can be offered.
struct Action {
    enum class Type {
        Approve,
        Reject,
        Always, ///< Approves this request and later ones.
    };

    QString label;
    Type type = Type::Reject;
    QString handle; ///< Set by the inbox.

    bool operator==(const Action &) const = default;
};

/// Something that needs the user: an item of the inbox.
struct Request {
    enum class Kind {
        Command,   ///< The agent wants to run `command`.
        Attention, ///< The chat wants the user, but cannot be answered from here.
        Prompt,    ///< The outbox entry `key` needs a decision.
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

    bool operator==(const Request &) const = default;
};

} // namespace cr
