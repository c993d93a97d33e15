#pragma once

#include "model/Request.h"

#include <QCoreApplication>
#include <QJsonObject>
#include <QSet>

#include <optional>

namespace cr {

struct Chat;
class Roster;

/// A reason to interrupt the user.
struct Alert {
    enum class Kind { NeedsYou, Finished, Failed, LostCursor, Test, Message };

    QString id; ///< At most 24 characters of base64url. A reminder keeps it.
    Kind kind = Kind::NeedsYou;
    QString chatId;
    QString project;
    // These two quote no command and no prose, so they are fit for a locked screen.
    QString subject; ///< The project and the chat, on one short line. An agent may have chosen these words.
    QString reason;
    QString words; ///< A message's own. They go only where a command would.
    std::optional<Request> request;
    bool isReminder = false;
    bool standsAlone =
        false; ///< It does not come with a request or a finish that has just been seen in the chat.

    /// Where the phone page shows it, as "#/...".
    QString link() const;
    /// Empty unless the agent wants to run one.
    QString command() const;
    /// The reason, and a message's words if it has any.
    QString body() const { return words.isEmpty() ? reason : reason + ": " + words; }

    Q_DECLARE_TR_FUNCTIONS(Alert)
};

/// Who had an alert's subject on screen as it was raised, and so needs no other word of it.
struct Sightings {
    QSet<QString> deviceIds;
    bool isOnAPhone = false; ///< A phone locks itself, so one that shows a chat is being looked at.
};

/// "project / title", as every alert names a chat. It may be null.
QString nameOfChat(const Chat *chat, const QString &separator = " / ");

/// With a fresh id.
Alert alertAbout(const Chat *chat, Alert::Kind kind, const QString &reason);
Alert alertFor(const Request &request, const Roster &roster);

/// Whether it only holds the place of a request that we can read once its chat is on screen.
bool isStandIn(const Request &request, const Roster &roster);
/// False while it is likely to turn into something that says more.
bool isReadyToTell(const Request &request, const Roster &roster);

/// At most `maxLength` characters, with secrets masked, and line breaks and invisible characters spelled out.
QString commandLine(const QString &command, qsizetype maxLength);

QJsonObject toJson(const Alert &alert);

/// "Finished", and for the built-in agent with what verdict.
QString finishOf(const Chat *chat);

} // namespace cr
