#pragma once

#include "model/Actor.h"
#include "ports/ChatSource.h"

#include <QJsonObject>
#include <QPointer>
#include <QUrl>

namespace cr::ops {

/// A connected client that is shown one chat at a time, as the phone is.
class Viewer : public QObject
{
public:
    using QObject::QObject;

    virtual void send(const QString &event, const QJsonValue &payload) = 0;
    /// The handles that approve that chat's requests, as the client was last told them.
    virtual QStringList shownApprovals(const QString &chatId) const = 0;
    virtual Result<QString> chatTitled(const QString &title) const = 0;

    // The client has its new view by the time that these return.
    virtual Result<> show(const ChatOrWindow &place) = 0;
    virtual void followWindow() = 0;
    /// False if it is shown another chat, or has all the messages that we hold.
    virtual bool showOlder(const QString &chatId) = 0;
};

/// One request for an operation.
struct Call {
    Actor actor;
    QJsonObject arguments; ///< A handler gets only those that its operation declares.
    QString id;            ///< Chosen by the caller. A change happens at most once for each id.
    ChatOrWindow shown;    ///< What is meant if the arguments name no chat or window.
    /// Whether to reply again when a chat command's outcome changes, as when a queued prompt is sent.
    bool wantsUpdates = false;

    // What only some front ends know.
    QPointer<Viewer> viewer;
    QPointer<QObject> connection; ///< Null once the caller has left.
    QJsonValue requestId;         ///< By which an agent cancels the call.
    QString folder;               ///< An agent's project.
    QUrl origin;                  ///< Of the page that calls.
    QList<Image> images;          ///< For a prompt, if they did not come as JSON.
    QDateTime writtenAt;          ///< For a prompt that was held up on its way here.

    QString text(const QString &name) const { return arguments[name].toString(); }
    bool flag(const QString &name) const { return arguments[name].toBool(); }
    QString chatId() const { return text("chatId").isEmpty() ? shown.chatId : text("chatId"); }
    QString windowId() const { return text("windowId").isEmpty() ? shown.windowId : text("windowId"); }
};

} // namespace cr::ops
