#pragma once

#include <QJsonValue>
#include <QObject>

#include <optional>

namespace cr::web {

/// How a session speaks with its client. The session does not know what carries the events.
class Channel : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;

    virtual void send(const QString &event, const QJsonValue &payload) = 0;
    virtual void acknowledge(qint64 ackId, const QJsonValue &payload) = 0;
    /// The bytes that the client has yet to take.
    virtual qint64 backlog() const = 0;
    /// Ends the session at once, and tells the client not to come back.
    virtual void expel() = 0;

signals:
    /// `ackId` is set if the client asks for an acknowledgement.
    void received(const QString &event, const QJsonValue &payload, std::optional<qint64> ackId);
    /// The same channel may carry another session afterwards.
    void left();
};

} // namespace cr::web
