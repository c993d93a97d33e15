#pragma once

#include "base/Result.h"
#include "frontends/web/transport/socketio/Packet.h"

#include <QJsonObject>
#include <QTimer>

namespace cr::socketio {

class EngineSession;

/// The Socket.IO side of one session, on the main namespace. It is a child of that session.
class Socket : public QObject
{
    Q_OBJECT

public:
    Socket(EngineSession *engine, std::chrono::milliseconds joinTimeout);

    bool isJoined() const { return m_isJoined; }

    /// The two answers to joining().
    void accept();
    void refuse(const Error &error);

    void emitEvent(const QString &name, const QJsonValue &payload);
    void acknowledge(qint64 ackId, const QJsonValue &payload);
    qint64 backlog() const;

    /// Ends the membership at once, and tells the client not to reconnect.
    void expel();

signals:
    void joining(const QJsonObject &auth);
    void eventReceived(const QString &name, const QJsonValue &payload, std::optional<qint64> ackId);
    void left();

private:
    void onMessage(const QString &text);
    void leave();

    EngineSession *m_engine;
    QTimer m_closeUnlessJoined;
    bool m_isJoined = false;
    int m_joinAttempts = 0;
};

} // namespace cr::socketio
