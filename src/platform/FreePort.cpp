#include "platform/FreePort.h"

#include <QNetworkProxy>
#include <QRandomGenerator>
#include <QTcpServer>

namespace cr {

bool canListenOn(const QHostAddress &host, quint16 port)
{
    QTcpServer probe;
    probe.setProxy(QNetworkProxy::NoProxy);
    return probe.listen(host, port);
}

quint16 findQuietPort()
{
    constexpr int first = 23'000;
    constexpr int count = 1'000;
    const int start = QRandomGenerator::global()->bounded(count);
    for (int step = 0; step < count; ++step) {
        // Only loopback is tried, which spares the user a question from the firewall.
        if (const auto port = static_cast<quint16>(first + (start + step) % count);
            canListenOn(QHostAddress::LocalHost, port))
            return port;
    }
    return 0;
}

} // namespace cr
