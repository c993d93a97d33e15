#include "platform/NetworkAdapters.h"

#include <QFile>
#include <QHash>
#include <QNetworkInterface>

#ifdef Q_OS_WIN
#include <qt_windows.h>

#include <iphlpapi.h>
#include <span>
#include <vector>
#endif

namespace cr {
namespace {

/// The costs of the default routes, by adapter index.
QMultiHash<int, quint32> defaultRoutes()
{
    QMultiHash<int, quint32> routes;
#ifdef Q_OS_WIN
    ULONG bytes = 0;
    GetIpForwardTable(nullptr, &bytes, FALSE);
    std::vector<DWORD> buffer(bytes / sizeof(DWORD) + 1);
    auto *table = reinterpret_cast<MIB_IPFORWARDTABLE *>(buffer.data());
    if (GetIpForwardTable(table, &bytes, FALSE) != NO_ERROR)
        return routes;
    for (const MIB_IPFORWARDROW &route : std::span(&table->table[0], table->dwNumEntries)) {
        if (route.dwForwardMask == 0)
            routes.insert(static_cast<int>(route.dwForwardIfIndex), route.dwForwardMetric1);
    }
#else
    constexpr int metricColumn = 6;
    constexpr int maskColumn = 7;
    QFile table("/proc/net/route");
    if (!table.open(QIODevice::ReadOnly))
        return routes;
    for (const QString &line : QString::fromLocal8Bit(table.readAll()).split(u'\n')) {
        const QStringList route = line.split(u'\t');
        if (route.value(maskColumn) == "00000000")
            routes.insert(QNetworkInterface::interfaceIndexFromName(route.first()),
                          route[metricColumn].toUInt());
    }
#endif
    return routes;
}

} // namespace

QList<Adapter> listAdapters()
{
    const QMultiHash<int, quint32> routes = defaultRoutes();
    QList<Adapter> adapters;
    for (const QNetworkInterface &card : QNetworkInterface::allInterfaces()) {
        const QList<quint32> costs = routes.values(card.index());
        for (const QNetworkAddressEntry &entry : card.addressEntries()) {
            const QHostAddress address = entry.ip();
            if (address.protocol() != QAbstractSocket::IPv4Protocol || address.isLoopback())
                continue;
            // Windows gives a link-local address to a port that has no network behind it.
            const bool isUp = card.flags().testFlags(QNetworkInterface::IsUp | QNetworkInterface::IsRunning);
            adapters.append({.name = card.humanReadableName(),
                             .address = address,
                             .isWireless = card.type() == QNetworkInterface::Wifi,
                             .isConnected = isUp && !address.isLinkLocal(),
                             .isTunnel = card.flags().testFlag(QNetworkInterface::IsPointToPoint),
                             .defaultRouteCost =
                                 costs.isEmpty() ? std::nullopt : std::optional(std::ranges::min(costs))});
        }
    }
    return adapters;
}

} // namespace cr
