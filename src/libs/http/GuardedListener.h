#pragma once

#include "libs/http/Limits.h"

#include <QTcpServer>

#include <memory>

namespace cr::http {

/// A listener whose sockets are held to the limits before Qt's HTTP parser sees their bytes.
class GuardedListener : public QTcpServer
{
public:
    explicit GuardedListener(const Limits &limits);

    /// Ends each connection that is open now, once it has had `grace` to take our last words.
    void dropConnections(std::chrono::milliseconds grace);
    /// The open connection with this peer, or null.
    QTcpSocket *socketOf(const QHostAddress &address, quint16 port) const;

protected:
    void incomingConnection(qintptr descriptor) override;

private:
    class SocketGuard;
    struct Census;

    Limits m_limits;
    std::shared_ptr<Census> m_census; ///< Shared, because upgraded sockets can outlive the listener.
};

} // namespace cr::http
