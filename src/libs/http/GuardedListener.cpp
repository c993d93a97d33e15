#include "libs/http/GuardedListener.h"

#include <QSet>
#include <QTcpSocket>
#include <QTimer>

namespace cr::http {
namespace {

/// The status line with which to refuse a request that has this head, or nothing.
QByteArray refusalFor(const QByteArray &head, const Limits &limits)
{
    const QByteArrayList lines = head.split('\n');
    bool hasLength = false;
    for (const QByteArray &line : lines.mid(1)) {
        // A folded line could hide a header from us that Qt then sees.
        if (line.startsWith(' ') || line.startsWith('\t'))
            return "400 Bad Request";
        const qsizetype colon = line.indexOf(':');
        const QByteArray name = line.left(colon).trimmed().toLower();
        if (name == "transfer-encoding")
            return "411 Length Required";
        if (name != "content-length")
            continue;
        bool isNumber = false;
        const qint64 length = line.mid(colon + 1).trimmed().toLongLong(&isNumber);
        if (!isNumber || length < 0 || std::exchange(hasLength, true))
            return "400 Bad Request";
        if (length > limits.bodyBytes)
            return "413 Content Too Large";
    }
    return {};
}

} // namespace

struct GuardedListener::Census {
    QSet<QTcpSocket *> sockets;
    QHash<QHostAddress, int> byAddress;
};

/// A child of its socket. It counts in its constructor and destructor, because an upgrade to WebSocket
/// cuts all of the socket's signal connections.
class GuardedListener::SocketGuard : public QObject
{
public:
    SocketGuard(QTcpSocket *socket, const Limits &limits, std::shared_ptr<Census> census)
        : QObject(socket), m_socket(socket), m_address(socket->peerAddress()), m_limits(limits),
          m_census(std::move(census))
    {
        m_census->sockets.insert(socket);
        ++m_census->byAddress[m_address];
        // Qt parses inside a read transaction, so this alone caps what a request can take.
        socket->setReadBufferSize(limits.headBytes + limits.bodyBytes);
        socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
        m_reading = connect(socket, &QTcpSocket::readyRead, this, &SocketGuard::inspect);

        m_deadline.setSingleShot(true);
        connect(&m_deadline, &QTimer::timeout, this, [this] {
            if (m_reading) // Dead once upgraded.
                m_socket->abort();
        });
        m_deadline.start(limits.requestDeadline);
    }

    ~SocketGuard() override
    {
        m_census->sockets.remove(m_socket);
        if (--m_census->byAddress[m_address] == 0)
            m_census->byAddress.remove(m_address);
    }

private:
    /// Runs before Qt's parser, which was connected later.
    void inspect()
    {
        if (!m_socket->isTransactionStarted()) {
            m_head.clear();
            m_headIsChecked = false;
        }
        // After each reply Qt 6.8 signals with nothing to read, and starts a transaction all the same.
        if (m_socket->bytesAvailable() == 0)
            return;
        if (m_head.isEmpty()) {
            if (m_socket->bytesToWrite() > m_limits.unreadReplyBytes) {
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

    void inspectHead()
    {
        // The parser takes all of an unfinished head, so each peek sees only new bytes.
        m_head += m_socket->peek(m_limits.headBytes + 1 - m_head.size());
        const qsizetype strictEnd = m_head.indexOf("\n\r\n");
        const qsizetype end = strictEnd >= 0 ? strictEnd : m_head.indexOf("\n\n");
        if (end < 0) {
            if (m_head.size() > m_limits.headBytes)
                refuse("431 Request Header Fields Too Large");
            return;
        }
        m_headIsChecked = true;
        if (const QByteArray status = refusalFor(m_head.left(end), m_limits); !status.isEmpty())
            refuse(status);
    }

    void relaxIfComplete()
    {
        if (!m_socket->isTransactionStarted() || m_head.isEmpty())
            m_deadline.start(m_limits.idleDeadline);
    }

    void refuse(const QByteArray &status)
    {
        disconnect(m_socket, &QTcpSocket::readyRead, nullptr, nullptr);
        m_socket->write("HTTP/1.1 " + status + "\r\nConnection: close\r\nContent-Length: 0\r\n\r\n");
        m_socket->flush();
        m_socket->abort();
    }

    QTcpSocket *m_socket;
    QHostAddress m_address;
    Limits m_limits;
    std::shared_ptr<Census> m_census;
    QMetaObject::Connection m_reading;
    QTimer m_deadline;
    QByteArray m_head;
    bool m_headIsChecked = false;
};

GuardedListener::GuardedListener(const Limits &limits)
    : m_limits(limits), m_census(std::make_shared<Census>())
{
}

void GuardedListener::dropConnections(std::chrono::milliseconds grace)
{
    for (QTcpSocket *socket : std::as_const(m_census->sockets))
        QTimer::singleShot(grace, socket, [socket] { socket->abort(); });
}

QTcpSocket *GuardedListener::socketOf(const QHostAddress &address, quint16 port) const
{
    for (QTcpSocket *socket : std::as_const(m_census->sockets)) {
        if (socket->peerPort() == port && socket->peerAddress() == address)
            return socket;
    }
    return nullptr;
}

void GuardedListener::incomingConnection(qintptr descriptor)
{
    auto *socket = new QTcpSocket(this);
    if (!socket->setSocketDescriptor(descriptor) || m_census->sockets.size() >= m_limits.connections ||
        m_census->byAddress.value(socket->peerAddress()) >= m_limits.connectionsPerAddress) {
        delete socket;
        return;
    }
    new SocketGuard(socket, m_limits, m_census);
    addPendingConnection(socket);
}

} // namespace cr::http
