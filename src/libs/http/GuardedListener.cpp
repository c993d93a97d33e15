#include "libs/http/GuardedListener.h"

#include "libs/http/UnauthenticatedPeers.h"

#include <QSslSocket>

namespace cr::http {

GuardedListener::GuardedListener(const Limits &limits, const Handler &handler)
    : m_limits(limits), m_handler(handler)
{
}

void GuardedListener::dropConnections(std::chrono::milliseconds grace)
{
    for (const SocketGuard *guard : std::as_const(m_guards)) {
        if (guard)
            QTimer::singleShot(grace, guard->socket(), &QTcpSocket::abort);
    }
}

SocketGuard *GuardedListener::guardOf(const QHostAddress &address, quint16 port) const
{
    for (SocketGuard *guard : m_guards) {
        if (guard && guard->socket()->peerPort() == port && guard->address() == address)
            return guard;
    }
    return nullptr;
}

void GuardedListener::incomingConnection(qintptr descriptor)
{
    // QSslServer would hide the connections whose handshake is unfinished from the caps.
    auto *encrypting = m_encryption ? new QSslSocket(this) : nullptr;
    QTcpSocket *socket = encrypting ? encrypting : new QTcpSocket(this);
    // One port can be connected to two of our addresses, and guardOf() could not tell those apart.
    if (!socket->setSocketDescriptor(descriptor) || guardOf(socket->peerAddress(), socket->peerPort()) ||
        !makeRoomFor(socket->peerAddress())) {
        delete socket;
        return;
    }
    m_guards.append(new SocketGuard(socket, m_limits, m_handler));
    addPendingConnection(socket);
    if (encrypting) {
        encrypting->setSslConfiguration(*m_encryption);
        encrypting->startServerEncryption();
    }
}

bool GuardedListener::makeRoomFor(const QHostAddress &address)
{
    m_guards.removeIf([](const SocketGuard *guard) { return !guard || !guard->isOpen(); });
    int fromAddress = 0;
    UnauthenticatedPeers<SocketGuard> strangers;
    for (SocketGuard *guard : std::as_const(m_guards)) {
        fromAddress += guard->address() == address ? 1 : 0;
        if (!guard->isTrusted())
            strangers.add(guard->address(), guard);
    }
    const bool addressIsFull = fromAddress >= m_limits.connectionsPerAddress;
    if (!addressIsFull && m_guards.size() < m_limits.connections)
        return true;

    const SocketGuard *leaving =
        addressIsFull ? strangers.oldestFrom(address) : strangers.oldestOfLargestCrowd(address);
    if (leaving)
        leaving->socket()->abort();
    return leaving != nullptr;
}

} // namespace cr::http
