#pragma once

#include "libs/http/Handler.h"
#include "libs/http/Limits.h"

#include <QPointer>
#include <QTcpSocket>
#include <QTimer>

namespace cr::http {

/// Holds one connection to the limits. It is a child of its socket.
class SocketGuard : public QObject
{
public:
    /// Must be made before Qt's server takes the socket.
    SocketGuard(QTcpSocket *socket, const Limits &limits, const Handler &handler);

    QTcpSocket *socket() const { return m_socket; }
    const QHostAddress &address() const { return m_address; }
    bool isOpen() const { return m_socket->state() != QAbstractSocket::UnconnectedState; }
    bool isTrusted() const { return m_isTrusted; }

    /// Goes on guarding the connection, which has become this WebSocket.
    Upgraded follow(std::unique_ptr<QWebSocket> upgraded);

private:
    void setTrusted(bool isTrusted);
    qint64 unsentBytes() const;
    void inspect();
    void inspectHead();
    void relaxIfComplete();
    void refuse(const Response &refusal);

    QTcpSocket *m_socket;
    QPointer<QWebSocket> m_upgraded;
    QHostAddress m_address;
    Limits m_limits;
    const Handler &m_handler;
    bool m_isTrusted = false;
    QTimer m_deadline;
    QByteArray m_head;
    bool m_headIsChecked = false;
};

} // namespace cr::http
