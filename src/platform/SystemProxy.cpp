#include "platform/SystemProxy.h"

#include <QUrl>

namespace cr {

QNetworkProxy systemProxyFor(const QUrl &url)
{
    const bool isLocal = url.host() == "localhost" || QHostAddress(url.host()).isLoopback();
    const QNetworkProxy none(QNetworkProxy::NoProxy);
    return isLocal ? none : QNetworkProxyFactory::systemProxyForQuery(QNetworkProxyQuery(url)).value(0, none);
}

} // namespace cr
