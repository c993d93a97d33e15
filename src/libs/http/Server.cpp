#include "libs/http/Server.h"

#include "libs/http/GuardedListener.h"
#include "libs/http/QtServerAdapter.h"

#include <QNetworkProxy>

namespace cr::http {

Server::Server(Handler &handler, const Limits &limits)
    : m_listener(new GuardedListener(limits, handler)),
      m_adapter(std::make_unique<QtServerAdapter>(handler, *m_listener))
{
    m_listener->setParent(m_adapter.get());
    m_listener->setProxy(QNetworkProxy::NoProxy);
    QObject::connect(m_adapter.get(), &QAbstractHttpServer::newWebSocketConnection, m_adapter.get(),
                     [this, &handler] { handOverWebSockets(handler); });
}

Server::~Server() = default;

Result<> Server::listen(const QHostAddress &address, quint16 port)
{
    close();
    if (m_listener->listen(address, port)) {
        if (!std::exchange(m_isBound, true))
            m_adapter->bind(m_listener);
        return {};
    }
    switch (m_listener->serverError()) {
    case QAbstractSocket::AddressInUseError:
        return Error{failure::portInUse, m_listener->errorString()};
    case QAbstractSocket::SocketAccessError:
        return Error{failure::portForbidden, m_listener->errorString()};
    default:
        return Error{failure::badAddress, m_listener->errorString()};
    }
}

void Server::close()
{
    m_listener->close();
    dropConnections();
}

void Server::dropConnections()
{
    m_listener->dropConnections(std::chrono::milliseconds(500));
}

void Server::encryptWith(const QSslConfiguration &configuration)
{
    m_listener->encryptWith(configuration);
}

quint16 Server::port() const
{
    return m_listener->serverPort();
}

void Server::handOverWebSockets(Handler &handler)
{
    while (auto socket = m_adapter->nextPendingWebSocketConnection()) {
        socket->setParent(nullptr);
        SocketGuard *guard = m_listener->guardOf(socket->peerAddress(), socket->peerPort());
        if (!guard) {
            socket.release()->deleteLater(); // Its peer has left, but Qt is still using the connection.
            continue;
        }
        handler.takeWebSocket(guard->follow(std::move(socket)));
    }
}

} // namespace cr::http
