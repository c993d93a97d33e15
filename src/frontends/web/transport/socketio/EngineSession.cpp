#include "frontends/web/transport/socketio/EngineSession.h"

#include "base/Random.h"

#include <QJsonArray>
#include <QJsonObject>

namespace cr::socketio {
namespace {

constexpr char16_t openPacket = u'0';
constexpr char16_t closePacket = u'1';
constexpr char16_t pingPacket = u'2';
constexpr char16_t pongPacket = u'3';
constexpr char16_t messagePacket = u'4';
constexpr char16_t upgradePacket = u'5';
constexpr char16_t noopPacket = u'6';
constexpr char16_t packetSeparator = u'\x1e';

constexpr qsizetype maxPacketsInPost = 1'000;
/// A client this far behind has stopped reading.
constexpr qint64 largestBacklog = 64'000'000;

} // namespace

EngineSession::EngineSession(const EngineOptions &options, http::Upgraded upgraded, QObject *parent)
    : QObject(parent), m_options(options), m_id(randomToken(16))
{
    if (upgraded.socket)
        m_socket = adopt(std::move(upgraded));
    // Deferred, so that packets written together share one answer.
    m_answerSoon.setSingleShot(true);
    connect(&m_answerSoon, &QTimer::timeout, this, &EngineSession::answerPoll);
    m_heartbeat.setSingleShot(true);
    connect(&m_heartbeat, &QTimer::timeout, this, &EngineSession::onHeartbeatDue);
    m_heartbeat.start(options.pingInterval);

    const QJsonObject handshake{{"sid", m_id},
                                {"upgrades", m_socket ? QJsonArray() : QJsonArray{"websocket"}},
                                {"pingInterval", static_cast<qint64>(options.pingInterval.count())},
                                {"pingTimeout", static_cast<qint64>(options.pingTimeout.count())},
                                {"maxPayload", options.maxPayload}};
    write(QChar(openPacket) + QString::fromUtf8(QJsonDocument(handshake).toJson(QJsonDocument::Compact)));
}

void EngineSession::poll(http::Respond respond)
{
    if (m_heldPoll) {
        respond(refusal(EngineError::BadRequest));
        close();
        return;
    }
    m_heldPoll = std::move(respond);
    answerPoll();
}

void EngineSession::post(const QByteArray &body, const http::Respond &respond)
{
    const QStringList packets = QString::fromUtf8(body).split(packetSeparator);
    if (packets.size() > maxPacketsInPost)
        close();
    for (const QString &packet : packets)
        onPacket(packet);
    const bool wasMalformed = m_isClosed && !packets.contains(QString(QChar(closePacket)));
    respond(wasMalformed ? refusal(EngineError::BadRequest) : http::Response::text("ok"));
}

void EngineSession::upgrade(http::Upgraded upgraded)
{
    m_probe = adopt(std::move(upgraded));
    QTimer::singleShot(m_options.upgradeTimeout, m_probe, [this, probe = m_probe] {
        if (m_probe == probe)
            abandonUpgrade();
    });
}

void EngineSession::setTrusted(bool isTrusted)
{
    m_isTrusted = isTrusted;
    if (m_trustSocket)
        m_trustSocket(isTrusted);
}

void EngineSession::send(const QString &message)
{
    if (backlog() > largestBacklog)
        close();
    write(QChar(messagePacket) + message);
}

qint64 EngineSession::backlog() const
{
    qint64 bytes = m_socket ? m_unsentBytes() : 0;
    for (const QString &packet : m_unpolled)
        bytes += packet.size();
    return bytes;
}

void EngineSession::close()
{
    if (m_isClosed)
        return;
    if (isPolling())
        write(QString(QChar(closePacket)));
    answerPoll();
    m_isClosed = true;
    m_heartbeat.stop();
    emit closed();
    deleteLater(); // Takes the sockets with it.
}

QWebSocket *EngineSession::adopt(http::Upgraded upgraded)
{
    QWebSocket *adopted = upgraded.socket.release();
    adopted->setParent(this);
    m_trustSocket = std::move(upgraded.setTrusted);
    m_trustSocket(m_isTrusted);
    m_unsentBytes = std::move(upgraded.unsentBytes);
    connect(adopted, &QWebSocket::textMessageReceived, this, [this, adopted](const QString &packet) {
        if (adopted == m_socket)
            onPacket(packet);
        else if (adopted == m_probe)
            onProbePacket(packet);
    });
    const auto onFailure = [this, adopted] {
        if (adopted == m_socket)
            close();
        else if (adopted == m_probe)
            abandonUpgrade();
    };
    connect(adopted, &QWebSocket::binaryMessageReceived, this, onFailure);
    connect(adopted, &QWebSocket::disconnected, this, onFailure);
    return adopted;
}

void EngineSession::write(const QString &packet)
{
    if (m_isClosed)
        return;
    if (m_socket) {
        m_socket->sendTextMessage(packet);
        return;
    }
    m_unpolled.append(packet);
    m_answerSoon.start();
}

void EngineSession::answerPoll()
{
    // A client that is upgrading waits for its poll to end, so one that comes late is not held either.
    if (!m_heldPoll || (m_unpolled.isEmpty() && !m_isProbed))
        return;
    const QString payload =
        m_unpolled.isEmpty() ? QString(QChar(noopPacket)) : m_unpolled.join(packetSeparator);
    m_unpolled.clear();
    std::exchange(m_heldPoll, nullptr)(http::Response::text(payload.toUtf8()));
}

void EngineSession::onPacket(const QString &packet)
{
    if (m_isClosed)
        return;
    if (packet.startsWith(messagePacket)) {
        emit received(packet.mid(1));
    } else if (packet.startsWith(pongPacket)) {
        m_awaitsPong = false;
        m_heartbeat.start(m_options.pingInterval);
    } else if (!packet.startsWith(noopPacket)) {
        close();
    }
}

void EngineSession::onProbePacket(const QString &packet)
{
    if (packet == QChar(pingPacket) + QString("probe")) {
        m_probe->sendTextMessage(QChar(pongPacket) + QString("probe"));
        m_isProbed = true;
        answerPoll();
    } else if (packet == QChar(upgradePacket) && m_isProbed) {
        m_socket = std::exchange(m_probe, nullptr);
        for (const QString &waiting : std::exchange(m_unpolled, {}))
            write(waiting);
    } else {
        abandonUpgrade();
    }
}

void EngineSession::abandonUpgrade()
{
    std::exchange(m_probe, nullptr)->deleteLater();
    m_isProbed = false;
}

void EngineSession::onHeartbeatDue()
{
    if (std::exchange(m_awaitsPong, true)) {
        close();
        return;
    }
    write(QString(QChar(pingPacket)));
    m_heartbeat.start(m_options.pingTimeout);
}

http::Response refusal(EngineError error)
{
    static const QMap<EngineError, QString> messages{
        {EngineError::UnknownTransport, "Transport unknown"},
        {EngineError::UnknownSession, "Session ID unknown"},
        {EngineError::BadMethod, "Bad handshake method"},
        {EngineError::BadRequest, "Bad request"},
        {EngineError::BadVersion, "Unsupported protocol version"}};
    const QJsonObject body{{"code", static_cast<int>(error)}, {"message", messages.value(error)}};
    return http::Response::json(QJsonDocument(body), 400);
}

} // namespace cr::socketio
