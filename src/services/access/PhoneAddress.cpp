#include "services/access/PhoneAddress.h"

#include <QNetworkInterface>
#include <QRegularExpression>

#include <algorithm>

namespace cr {
namespace {

auto likelihoodOf(const Adapter &adapter)
{
    static const QRegularExpression virtualName("^(docker|br-|veth|virbr|vmnet|vboxnet|tun|tap|wg|zt|lxc|"
                                                "podman)|vethernet|wsl|vmware|virtualbox|tailscale",
                                                QRegularExpression::CaseInsensitiveOption);
    return std::pair(!adapter.name.contains(virtualName), adapter.isWireless);
}

} // namespace

QList<Adapter> listAdapters()
{
    QList<Adapter> adapters;
    for (const QNetworkInterface &card : QNetworkInterface::allInterfaces()) {
        if (!card.flags().testFlags(QNetworkInterface::IsUp | QNetworkInterface::IsRunning))
            continue;
        for (const QNetworkAddressEntry &entry : card.addressEntries()) {
            const QHostAddress address = entry.ip();
            if (address.protocol() == QAbstractSocket::IPv4Protocol && !address.isLoopback() &&
                !address.isLinkLocal())
                adapters.append({card.humanReadableName(), address, card.type() == QNetworkInterface::Wifi});
        }
    }
    return adapters;
}

QUrl phoneAddress(const Settings &settings, quint16 port, const QList<Adapter> &adapters)
{
    if (!settings.publicUrl.isEmpty())
        return settings.publicUrl;
    QHostAddress host = settings.serverHost;
    if (host.isEqual(QHostAddress::Any, QHostAddress::ConvertUnspecifiedAddress)) {
        const auto best = std::ranges::max_element(adapters, {}, likelihoodOf);
        host = best == adapters.end() ? QHostAddress(QHostAddress::LocalHost) : best->address;
    }
    QUrl url;
    url.setScheme("http");
    url.setHost(host.toString());
    url.setPort(port);
    return url;
}

} // namespace cr
