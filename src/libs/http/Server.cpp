#include "libs/http/Server.h"

#include "libs/http/GuardedListener.h"
#include "libs/http/LoopbackListener.h"
#include "libs/http/QtServerAdapter.h"

#include <QNetworkProxy>
#include <QOperatingSystemVersion>

namespace cr::http {
namespace {

Result<> listenWith(QTcpServer &listener, const QHostAddress &address, quint16 port)
{
    listener.setProxy(QNetworkProxy::NoProxy);
    if (listener.listen(address, port))
        return {};
    switch (listener.serverError()) {
    case QAbstractSocket::AddressInUseError:
        return Error{failure::portInUse, listener.errorString()};
    case QAbstractSocket::SocketAccessError:
        return Error{failure::portForbidden, listener.errorString()};
    default:
        return Error{failure::badAddress, listener.errorString()};
    }
}

} // namespace

Server::Server(Handler &handler, const Limits &limits)
    : m_listener(new GuardedListener(limits, handler)), m_loopback(new LoopbackListener(*m_listener)),
      m_adapter(std::make_unique<QtServerAdapter>(handler, *m_listener))
{
    m_listener->setParent(m_adapter.get());
    QObject::connect(m_adapter.get(), &QAbstractHttpServer::newWebSocketConnection, m_adapter.get(),
                     [this, &handler] { handOverWebSockets(handler); });
}

Server::~Server() = default;

Result<> Server::listen(const QHostAddress &address, quint16 port)
{
    close();
    Result<> opened = open(address, port);
    if (opened && !std::exchange(m_isBound, true))
        m_adapter->bind(m_listener);
    return opened;
}

Result<> Server::open(const QHostAddress &address, quint16 port)
{
    if (QOperatingSystemVersion::currentType() != QOperatingSystemVersion::Windows ||
        !address.isEqual(QHostAddress::Any, QHostAddress::ConvertUnspecifiedAddress))
        return listenWith(*m_listener, address, port);

    if (Result<> held = listenWith(*m_loopback, QHostAddress::LocalHost, port); !held)
        return held;
    const quint16 heldPort = m_loopback->serverPort();
    if (listenWith(*m_listener, address, heldPort))
        return {};
    // A system that refuses us both, as Wine does, refuses the other program too.
    m_loopback->close();
    return listenWith(*m_listener, address, heldPort);
}

void Server::close()
{
    m_listener->close();
    m_loopback->close();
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
