#include "frontends/web/transport/Origin.h"

#include <QRegularExpression>

namespace cr::web {
namespace {

bool isSameOrigin(const QUrl &left, const QUrl &right)
{
    const int defaultPort = left.scheme() == "https" ? 443 : 80;
    return !left.host().isEmpty() && left.scheme() == right.scheme() && left.host() == right.host() &&
           left.port(defaultPort) == right.port(defaultPort);
}

} // namespace

bool hasOwnOrigin(const http::Request &request, const QUrl &publicUrl)
{
    if (!request.headers.contains("origin"))
        return true;
    const QUrl origin(QString::fromLatin1(request.headers.value("origin")), QUrl::StrictMode);
    if (origin.scheme() != "http" && origin.scheme() != "https")
        return false;
    // Behind a proxy that ends TLS, the page's scheme is not ours; Host names none.
    const QUrl host(origin.scheme() + "://" + QString::fromLatin1(request.headers.value("host")),
                    QUrl::StrictMode);
    return isSameOrigin(origin, host) || isSameOrigin(origin, publicUrl);
}

QByteArray contentSecurityPolicy(const http::Request &request, const QUrl &publicUrl)
{
    // Safari 15 does not count WebSockets as 'self'.
    static const QRegularExpression plainHost(R"(\A[A-Za-z0-9.-]+(:[0-9]+)?\z)");
    QString sockets;
    for (const QString &host : {QString::fromLatin1(request.headers.value("host")), publicUrl.authority()}) {
        if (plainHost.match(host).hasMatch())
            sockets += QString(" ws://%1 wss://%1").arg(host);
    }
    return "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
           "manifest-src 'self'; connect-src 'self'" +
           sockets.toLatin1() + "; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
}

} // namespace cr::web
