#pragma once

#include "libs/http/Handler.h"

#include <QTimer>
#include <QWebSocket>

#include <memory>

namespace cr::socketio {

struct EngineOptions {
    std::chrono::milliseconds pingInterval{25'000};
    std::chrono::milliseconds pingTimeout{20'000};
    std::chrono::milliseconds upgradeTimeout{10'000};
    std::chrono::milliseconds joinTimeout{10'000};
    qint64 maxPayload = 1'000'000;
};

/// One Engine.IO v4 session: long polling or a WebSocket, the upgrade between them, and the heartbeat.
/// It deletes itself once closed.
class EngineSession : public QObject
{
    Q_OBJECT

public:
    /// Without a socket the session starts out polling.
    EngineSession(const EngineOptions &options, http::Upgraded upgraded, QObject *parent);

    const QString &id() const { return m_id; }
    bool isPolling() const { return !m_socket; }
    bool isTrusted() const { return m_isTrusted; }
    bool canUpgrade() const { return !m_socket && !m_probe; }

    void poll(http::Respond respond);
    void post(const QByteArray &body, const http::Respond &respond);
    void upgrade(http::Upgraded upgraded);

    /// A trusted session's WebSocket has the full limits, and is never closed to make room.
    void setTrusted(bool isTrusted);

    void send(const QString &message);
    /// Roughly the bytes that the client has yet to take.
    qint64 backlog() const;
    void close();

signals:
    void received(const QString &message);
    void closed();

private:
    QWebSocket *adopt(http::Upgraded upgraded);
    void write(const QString &packet);
    void answerPoll();
    void onPacket(const QString &packet);
    void onProbePacket(const QString &packet);
    void abandonUpgrade();
    void onHeartbeatDue();

    EngineOptions m_options;
    QString m_id;
    QWebSocket *m_socket = nullptr;
    QWebSocket *m_probe = nullptr;
    // These two are of whichever socket there is.
    std::function<void(bool)> m_trustSocket;
    std::function<qint64()> m_unsentBytes;
    bool m_isTrusted = false;
    bool m_isProbed = false;
    http::Respond m_heldPoll;
    QStringList m_unpolled;
    QTimer m_answerSoon;
    QTimer m_heartbeat;
    bool m_awaitsPong = false;
    bool m_isClosed = false;
};

/// The 400 answers that Engine.IO defines.
enum class EngineError {
    UnknownTransport = 0,
    UnknownSession = 1,
    BadMethod = 2,
    BadRequest = 3,
    BadVersion = 5
};
http::Response refusal(EngineError error);

} // namespace cr::socketio
