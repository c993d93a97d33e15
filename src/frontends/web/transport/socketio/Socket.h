#pragma once

#include "base/Result.h"
#include "frontends/web/session/Channel.h"
#include "frontends/web/transport/socketio/Packet.h"

#include <QJsonObject>
#include <QTimer>

namespace cr::socketio {

class EngineSession;

/// The Socket.IO side of one session, on the main namespace. It is a child of that session.
class Socket : public web::Channel
{
    Q_OBJECT

public:
    Socket(EngineSession *engine, std::chrono::milliseconds joinTimeout);

    bool isJoined() const { return m_isJoined; }

    /// The two answers to joining().
    void accept();
    void refuse(const Error &error);

    void send(const QString &event, const QJsonValue &payload) override;
    void acknowledge(qint64 ackId, const QJsonValue &payload) override;
    qint64 backlog() const override;
    void expel() override;

signals:
    void joining(const QJsonObject &auth);

private:
    void onMessage(const QString &text);
    void leave();

    EngineSession *m_engine;
    QTimer m_closeUnlessJoined;
    bool m_isJoined = false;
    int m_joinAttempts = 0;
};

} // namespace cr::socketio
