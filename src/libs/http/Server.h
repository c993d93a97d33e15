#pragma once

#include "libs/http/Handler.h"
#include "libs/http/Limits.h"

class QSslConfiguration;

namespace cr::http {

class GuardedListener;
class LoopbackListener;
class QtServerAdapter;

/// Why a server cannot listen.
namespace failure {
inline constexpr char portInUse[] = "port_in_use";
inline constexpr char portForbidden[] = "port_forbidden";
inline constexpr char badAddress[] = "bad_address";
} // namespace failure

/// HTTP and WebSocket on one port, behind the size and time guard.
class Server
{
public:
    explicit Server(Handler &handler, const Limits &limits = {});
    ~Server();

    /// Port 0 takes any free port. A later call moves the server, and ends the connections made until then.
    /// With a wildcard, the port on 127.0.0.1 is ours too.
    Result<> listen(const QHostAddress &address, quint16 port);
    /// Also ends the connections.
    void close();
    void dropConnections();
    /// Later connections speak TLS, with this certificate and key.
    void encryptWith(const QSslConfiguration &configuration);
    quint16 port() const;

private:
    Result<> open(const QHostAddress &address, quint16 port);
    void handOverWebSockets(Handler &handler);

    GuardedListener *m_listener;  ///< A child of the adapter.
    LoopbackListener *m_loopback; ///< A child of the listener.
    std::unique_ptr<QtServerAdapter> m_adapter;
    bool m_isBound = false;
};

} // namespace cr::http
