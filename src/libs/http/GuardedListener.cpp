#include "libs/http/GuardedListener.h"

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
    auto *socket = new QTcpSocket(this);
    if (!socket->setSocketDescriptor(descriptor) || !makeRoomFor(socket->peerAddress())) {
        delete socket;
        return;
    }
    m_guards.append(new SocketGuard(socket, m_limits, m_handler));
    addPendingConnection(socket);
}

/// A paired phone is a stranger too until it has shown its token, so a full house must still let it in. The
/// oldest stranger of the address that has the most leaves, which makes a flood push out only itself.
bool GuardedListener::makeRoomFor(const QHostAddress &address)
{
    m_guards.removeIf([](const SocketGuard *guard) { return !guard || !guard->isOpen(); });
    int fromAddress = 0;
    QHash<QHostAddress, QList<SocketGuard *>> strangers;
    for (SocketGuard *guard : std::as_const(m_guards)) {
        fromAddress += guard->address() == address ? 1 : 0;
        if (!guard->isTrusted())
            strangers[guard->address()].append(guard);
    }
    const bool addressIsFull = fromAddress >= m_limits.connectionsPerAddress;
    if (!addressIsFull && m_guards.size() < m_limits.connections)
        return true;

    QList<SocketGuard *> crowd = strangers.value(address);
    for (const QList<SocketGuard *> &others : std::as_const(strangers)) {
        if (!addressIsFull && others.size() > crowd.size())
            crowd = others;
    }
    if (!crowd.isEmpty())
        crowd.first()->socket()->abort();
    return !crowd.isEmpty();
}

} // namespace cr::http
