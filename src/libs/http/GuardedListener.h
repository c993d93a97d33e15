#pragma once

#include "libs/http/SocketGuard.h"

#include <QSslConfiguration>
#include <QTcpServer>

namespace cr::http {

/// A listener that caps its connections, and gives each a guard before Qt's HTTP parser sees its bytes.
class GuardedListener : public QTcpServer
{
public:
    GuardedListener(const Limits &limits, const Handler &handler);

    void encryptWith(const QSslConfiguration &configuration) { m_encryption = configuration; }
    bool isEncrypted() const { return m_encryption.has_value(); }

    /// Ends each connection that is open now, once it has had `grace` to take our last words.
    void dropConnections(std::chrono::milliseconds grace);
    /// Of the open connection with this peer, or null.
    SocketGuard *guardOf(const QHostAddress &address, quint16 port) const;
    void incomingConnection(qintptr descriptor) override;

private:
    bool makeRoomFor(const QHostAddress &address);

    Limits m_limits;
    const Handler &m_handler;
    std::optional<QSslConfiguration> m_encryption;
    QList<QPointer<SocketGuard>> m_guards; ///< Oldest first.
};

} // namespace cr::http
