#include "libs/http/Forwarding.h"

#include <QUrl>

#include <algorithm>

namespace cr::http {
namespace {

bool isAmong(const QHostAddress &address, const Subnets &subnets)
{
    // A listener for both families gives IPv4 peers in their IPv6 form.
    bool isV4 = false;
    const QHostAddress asV4(address.toIPv4Address(&isV4));
    return std::ranges::any_of(
        subnets, [&](const auto &subnet) { return (isV4 ? asV4 : address).isInSubnet(subnet); });
}

/// Each proxy appends to such a header, and the client can write its start.
QStringList entriesOf(const Request &request, const QByteArray &header)
{
    return QString::fromLatin1(request.headers.value(header)).remove(u' ').split(u',', Qt::SkipEmptyParts);
}

/// Some proxies add the port.
QHostAddress addressOf(const QString &entry)
{
    const QHostAddress bare(entry);
    return bare.isNull() ? QHostAddress(QUrl("//" + entry).host()) : bare;
}

} // namespace

Request beforeProxies(Request request, const Subnets &proxies)
{
    if (!isAmong(request.peer, proxies))
        return request;
    if (const QStringList schemes = entriesOf(request, "x-forwarded-proto"); !schemes.isEmpty())
        request.isEncrypted = schemes.last().compare("https", Qt::CaseInsensitive) == 0;
    if (const QStringList hosts = entriesOf(request, "x-forwarded-host"); !hosts.isEmpty())
        request.headers.insert("host", hosts.last().toLatin1());
    for (QStringList hops = entriesOf(request, "x-forwarded-for");
         !hops.isEmpty() && isAmong(request.peer, proxies);) {
        const QHostAddress earlier = addressOf(hops.takeLast());
        if (earlier.isNull())
            break;
        request.peer = earlier;
    }
    return request;
}

} // namespace cr::http
