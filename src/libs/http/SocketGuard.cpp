#include "libs/http/SocketGuard.h"

#include <QSslSocket>

namespace cr::http {
namespace {

Response tooLarge(int status, const QString &part, qint64 limit)
{
    return Response::failure(
        status, {"too_large", QString("The request's %1 is over %2 bytes. Send less.").arg(part).arg(limit)});
}

Response malformed(int status, const QString &sentence)
{
    return Response::failure(status, {"bad_request", sentence});
}

std::optional<Response> refusalFor(const QByteArrayList &headers, qint64 largestBody)
{
    bool hasLength = false;
    for (const QByteArray &line : headers) {
        // A folded line could hide a header from us that Qt then sees.
        if (line.startsWith(' ') || line.startsWith('\t'))
            return malformed(400, "A header is folded. Put each on one line.");
        const qsizetype colon = line.indexOf(':');
        const QByteArray name = line.left(colon).trimmed().toLower();
        if (name == "transfer-encoding")
            return malformed(411, "The body is chunked. Send it with a Content-Length.");
        if (name != "content-length")
            continue;
        bool isNumber = false;
        const qint64 length = line.mid(colon + 1).trimmed().toLongLong(&isNumber);
        if (!isNumber || length < 0 || std::exchange(hasLength, true))
            return malformed(400, "The body's length is unclear. Send one Content-Length, as a number.");
        if (length > largestBody)
            return tooLarge(413, "body", largestBody);
    }
    return std::nullopt;
}

} // namespace

SocketGuard::SocketGuard(QTcpSocket *socket, const Limits &limits, const Handler &handler)
    : QObject(socket), m_socket(socket), m_address(socket->peerAddress()), m_limits(limits),
      m_handler(handler)
{
    setTrusted(false);
    socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    connect(socket, &QTcpSocket::readyRead, this, &SocketGuard::inspect);

    m_deadline.setSingleShot(true);
    connect(&m_deadline, &QTimer::timeout, this, [this] {
        if (!m_upgraded)
            m_socket->abort();
    });
    m_deadline.start(limits.requestDeadline);
}

Upgraded SocketGuard::follow(std::unique_ptr<QWebSocket> upgraded)
{
    m_upgraded = upgraded.get();
    setTrusted(false);
    // The upgrade has cut all of the socket's signal connections. Qt answers every ping, read or not.
    connect(m_socket, &QTcpSocket::readyRead, this, [this] {
        if (!m_isTrusted && unsentBytes() > m_limits.unreadReplyBytes)
            m_socket->abort();
    });
    const QPointer self(this);
    const auto trust = [self](bool isTrusted) {
        if (self)
            self->setTrusted(isTrusted);
    };
    return {std::move(upgraded), m_address, trust, [self] { return self ? self->unsentBytes() : 0; }};
}

qint64 SocketGuard::unsentBytes() const
{
    const auto *encrypting = qobject_cast<const QSslSocket *>(m_socket);
    return m_socket->bytesToWrite() + (encrypting ? encrypting->encryptedBytesToWrite() : 0);
}

void SocketGuard::setTrusted(bool isTrusted)
{
    m_isTrusted = isTrusted;
    const qint64 largest = m_limits.largestBody(isTrusted);
    // Qt parses inside a read transaction, so this alone caps what a request can take.
    m_socket->setReadBufferSize(m_limits.headBytes + largest);
    if (m_upgraded) {
        m_upgraded->setMaxAllowedIncomingMessageSize(static_cast<quint64>(largest));
        m_upgraded->setMaxAllowedIncomingFrameSize(static_cast<quint64>(largest));
    }
}

/// Runs before Qt's parser, which was connected later.
void SocketGuard::inspect()
{
    if (!m_socket->isTransactionStarted()) {
        m_head.clear();
        m_headIsChecked = false;
    }
    // After each reply Qt 6.8 signals with nothing to read, and starts a transaction all the same.
    if (m_socket->bytesAvailable() == 0)
        return;
    if (m_head.isEmpty()) {
        if (unsentBytes() > m_limits.unreadReplyBytes) {
            m_socket->abort();
            return;
        }
        m_deadline.start(m_limits.requestDeadline);
    }
    if (!m_headIsChecked)
        inspectHead();
    // Queued, to see whether the parser has finished the request with these bytes.
    QMetaObject::invokeMethod(this, &SocketGuard::relaxIfComplete, Qt::QueuedConnection);
}

void SocketGuard::inspectHead()
{
    // The parser takes all of an unfinished head, so each peek sees only new bytes.
    m_head += m_socket->peek(m_limits.headBytes + 1 - m_head.size());
    const qsizetype strictEnd = m_head.indexOf("\n\r\n");
    const qsizetype end = strictEnd >= 0 ? strictEnd : m_head.indexOf("\n\n");
    if (end < 0) {
        if (m_head.size() > m_limits.headBytes)
            refuse(tooLarge(431, "head", m_limits.headBytes));
        return;
    }
    m_headIsChecked = true;
    const QByteArrayList lines = m_head.left(end).split('\n');
    setTrusted(m_handler.trusts(QUrl::fromEncoded(lines.value(0).split(' ').value(1))));
    if (const auto refusal = refusalFor(lines.mid(1), m_limits.largestBody(m_isTrusted)))
        refuse(*refusal);
}

void SocketGuard::relaxIfComplete()
{
    if (!m_socket->isTransactionStarted() || m_head.isEmpty())
        m_deadline.start(m_limits.idleDeadline);
}

void SocketGuard::refuse(const Response &refusal)
{
    disconnect(m_socket, &QTcpSocket::readyRead, nullptr, nullptr);
    m_socket->write("HTTP/1.1 " + QByteArray::number(refusal.status) +
                    " \r\nConnection: close\r\nContent-Type: " + refusal.contentType +
                    "\r\nContent-Length: " + QByteArray::number(refusal.body.size()) + "\r\n\r\n" +
                    refusal.body);
    m_socket->flush();
    m_socket->abort();
}

} // namespace cr::http
