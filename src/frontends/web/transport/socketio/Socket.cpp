#include "frontends/web/transport/socketio/Socket.h"

#include "base/Random.h"
#include "frontends/web/transport/socketio/EngineSession.h"

#include <QJsonArray>

namespace cr::socketio {

Socket::Socket(EngineSession *engine, std::chrono::milliseconds joinTimeout)
    : QObject(engine), m_engine(engine)
{
    connect(engine, &EngineSession::received, this, &Socket::onMessage);
    connect(engine, &EngineSession::closed, this, &Socket::leave);
    m_closeUnlessJoined.setSingleShot(true);
    connect(&m_closeUnlessJoined, &QTimer::timeout, engine, &EngineSession::close);
    m_closeUnlessJoined.start(joinTimeout);
}

void Socket::accept()
{
    m_isJoined = true;
    m_engine->setTrusted(true);
    m_joinAttempts = 0;
    m_closeUnlessJoined.stop();
    m_engine->send(Packet{Packet::Type::Connect, QJsonObject{{"sid", randomToken(12)}}}.toText());
}

void Socket::refuse(const Error &error)
{
    const QJsonObject reason{{"message", error.message}, {"data", QJsonObject{{"code", error.code}}}};
    m_engine->send(Packet{Packet::Type::ConnectError, reason}.toText());
}

void Socket::emitEvent(const QString &name, const QJsonValue &payload)
{
    if (m_isJoined)
        m_engine->send(Packet{Packet::Type::Event, QJsonArray{name, payload}}.toText());
}

void Socket::acknowledge(qint64 ackId, const QJsonValue &payload)
{
    if (m_isJoined)
        m_engine->send(Packet{Packet::Type::Ack, QJsonArray{payload}, ackId}.toText());
}

qint64 Socket::backlog() const
{
    return m_engine->backlog();
}

void Socket::expel()
{
    // The session stays for a moment, so that a polling client can still fetch this.
    m_engine->send(Packet{Packet::Type::Disconnect}.toText());
    leave();
}

void Socket::onMessage(const QString &text)
{
    const auto packet = Packet::parse(text);
    // Each attempt costs us a look-up and an answer, and anyone can make one.
    constexpr int maxJoinAttempts = 8;
    if (!packet || (packet->type == Packet::Type::Connect && ++m_joinAttempts > maxJoinAttempts)) {
        m_engine->close();
    } else if (!packet->nameSpace.isEmpty()) {
        const QJsonObject reason{{"message", "Invalid namespace"}};
        if (packet->type == Packet::Type::Connect)
            m_engine->send(
                Packet{Packet::Type::ConnectError, reason, std::nullopt, packet->nameSpace}.toText());
    } else if (packet->type == Packet::Type::Connect && !m_isJoined) {
        emit joining(packet->data.toObject());
    } else if (packet->type == Packet::Type::Disconnect) {
        leave();
    } else if (packet->type == Packet::Type::Event && m_isJoined) {
        const QJsonArray arguments = packet->data.toArray();
        emit eventReceived(arguments.at(0).toString(), arguments.at(1), packet->ackId);
    }
}

void Socket::leave()
{
    if (!std::exchange(m_isJoined, false))
        return;
    m_engine->setTrusted(false);
    m_closeUnlessJoined.start();
    emit left();
}

} // namespace cr::socketio
