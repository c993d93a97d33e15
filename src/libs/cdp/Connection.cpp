#include "libs/cdp/Connection.h"

#include <QJsonDocument>
#include <QNetworkProxy>

namespace cr::cdp {
namespace {
constexpr quint64 largestMessage = 128'000'000;
constexpr std::chrono::seconds handshakeDeadline{5};
} // namespace

Connection::Connection(QUrl url) : m_url(std::move(url))
{
    m_reopen.setSingleShot(true);
    connect(&m_reopen, &QTimer::timeout, this, &Connection::open);
    open();
}

Connection::~Connection()
{
    m_socket->disconnect(this);
    failPendingCalls();
}

QFuture<Reply> Connection::call(const QString &method, const QJsonObject &parameters,
                                std::chrono::milliseconds deadline, LateReply late)
{
    const int id = ++m_lastId;
    PendingCall &pending = m_pending[id];
    pending.promise.start();
    QFuture<Reply> future = pending.promise.future();
    pending.deadline = new QTimer(this);
    connect(pending.deadline, &QTimer::timeout, this, [this, id, method, late = std::move(late)] {
        if (late)
            m_overdue.insert(id, late);
        finish(id, Error{failure::timeout, method + " was not answered in time."});
    });
    pending.deadline->start(deadline);

    if (!m_isOpen) {
        finish(id, Error{failure::notSent, "The debugging connection is not open."});
        return future;
    }
    const QJsonObject message{{"id", id}, {"method", method}, {"params", parameters}};
    m_socket->sendTextMessage(QString::fromUtf8(QJsonDocument(message).toJson(QJsonDocument::Compact)));
    return future;
}

void Connection::open()
{
    // A fresh socket each time: one whose handshake was cut short cannot be trusted to start over.
    if (m_socket) {
        m_socket->disconnect(this);
        m_socket->deleteLater();
    }
    // Chromium refuses a socket that sends an Origin.
    m_socket = new QWebSocket(QString(), QWebSocketProtocol::VersionLatest, this);
    m_socket->setProxy(QNetworkProxy::NoProxy);
    m_socket->setMaxAllowedIncomingMessageSize(largestMessage);
    m_socket->setMaxAllowedIncomingFrameSize(largestMessage);
    connect(m_socket, &QWebSocket::stateChanged, this, &Connection::onStateChanged);
    connect(m_socket, &QWebSocket::textMessageReceived, this, &Connection::onMessage);
    m_reopen.start(handshakeDeadline);
    m_socket->open(m_url);
}

void Connection::onStateChanged(QAbstractSocket::SocketState state)
{
    if (state == QAbstractSocket::ConnectedState) {
        m_reopen.stop();
        m_isOpen = true;
        emit opened();
    } else if (state == QAbstractSocket::UnconnectedState) {
        m_reopen.start(m_backoff.next());
        const bool wasOpen = std::exchange(m_isOpen, false);
        failPendingCalls();
        if (wasOpen)
            emit closed();
    }
}

void Connection::onMessage(const QString &text)
{
    m_backoff.reset();
    const QJsonObject message = QJsonDocument::fromJson(text.toUtf8()).object();
    if (message.contains("method")) {
        emit eventReceived(message["method"].toString(), message["params"].toObject());
        return;
    }
    const int id = message["id"].toInt();
    const Reply reply = message.contains("error")
                            ? Reply(Error{failure::rejected, message["error"]["message"].toString()})
                            : Reply(message["result"].toObject());
    if (const LateReply late = m_overdue.take(id))
        late(reply);
    else
        finish(id, reply);
}

void Connection::finish(int id, const Reply &reply)
{
    auto pending = m_pending.extract(id);
    if (pending.empty())
        return;
    pending.mapped().deadline->stop();
    pending.mapped().deadline->deleteLater();
    pending.mapped().promise.addResult(reply);
    pending.mapped().promise.finish();
}

void Connection::failPendingCalls()
{
    m_overdue.clear();
    while (!m_pending.empty())
        finish(m_pending.begin()->first, Error{failure::closed, "The debugging connection closed."});
}

} // namespace cr::cdp
