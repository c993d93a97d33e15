#include "services/access/network/PhoneAddress.h"

#include "base/InThread.h"
#include "base/Logging.h"
#include "storage/KeyValueStore.h"

#include <QRegularExpression>

#include <algorithm>
#include <limits>

namespace cr {
namespace {

Q_LOGGING_CATEGORY(addressLog, "cr.access.address")

/// Lower is likelier. A VPN takes the default route but not the phone. A virtual adapter that holds it is
/// a bridge to the real network.
auto unlikelihoodOf(const Adapter &adapter)
{
    constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression tunnel("^(tun|tap|wg|zt)|tailscale|wireguard|zerotier|vpn|warp", anyCase);
    static const QRegularExpression hostOnly(
        "^(docker|br-|veth|virbr|vmnet|vboxnet|lxc|podman)|wsl|vmware|virtualbox", anyCase);
    const bool isTunnel = adapter.isTunnel || adapter.name.contains(tunnel);
    const bool isHostOnly = !adapter.defaultRouteCost && adapter.name.contains(hostOnly);
    return std::tuple(isHostOnly, isTunnel,
                      adapter.defaultRouteCost.value_or(std::numeric_limits<quint32>::max()),
                      !adapter.isWireless);
}

bool listensEverywhere(const Settings &settings)
{
    return settings.serverHost.isEqual(QHostAddress::Any, QHostAddress::ConvertUnspecifiedAddress);
}

QString hostOnNetwork(const Settings &settings, const QList<Adapter> &adapters)
{
    if (!listensEverywhere(settings))
        return settings.serverHost.toString();
    const QList<Adapter> ranked = rankAdapters(adapters);
    const auto chosen = std::ranges::find(ranked, settings.networkAdapter, &Adapter::name);
    return (chosen == ranked.end() ? ranked.value(0, {.address = QHostAddress::LocalHost}) : *chosen)
        .address.toString();
}

QUrl originOf(const QString &scheme, const QString &host, quint16 port)
{
    QUrl url;
    url.setScheme(scheme);
    url.setHost(host);
    url.setPort(scheme == "https" && port == 443 ? -1 : port);
    return url;
}

} // namespace

QList<Adapter> rankAdapters(QList<Adapter> adapters)
{
    adapters.removeIf([](const Adapter &adapter) { return !adapter.isConnected; });
    std::stable_sort(adapters.begin(), adapters.end(), [](const Adapter &left, const Adapter &right) {
        return unlikelihoodOf(left) < unlikelihoodOf(right);
    });
    return adapters;
}

bool addressFollowsAdapter(const Settings &settings)
{
    return settings.publicUrl.isEmpty() && !settings.tailscaleServe && listensEverywhere(settings);
}

QUrl chooseAddress(const Settings &settings, quint16 port, const QList<Adapter> &adapters,
                   const SecureWays &ways)
{
    if (!settings.publicUrl.isEmpty())
        return settings.publicUrl;
    if (!ways.tailscaleUrl.isEmpty())
        return ways.tailscaleUrl;
    const QString host = hostOnNetwork(settings, adapters);
    if (ways.port == 0 || ways.certifiedHosts.isEmpty())
        return originOf("http", host, port);
    return originOf("https", ways.certifiedHosts.contains(host) ? host : ways.certifiedHosts.first(),
                    ways.port);
}

PhoneAddress::PhoneAddress(Database &database, const SettingsStore &settings, AdapterList list,
                           std::chrono::milliseconds lookEvery)
    : m_database(database), m_settings(settings.current()), m_adapters(rankAdapters(list()))
{
    connect(&settings, &SettingsStore::changed, this, &PhoneAddress::update);
    m_look.setSingleShot(true);
    connect(&m_look, &QTimer::timeout, this, [this, list = std::move(list)] {
        runInThread(this, list, [this](const QList<Adapter> &adapters) {
            m_look.start();
            if (const QList<Adapter> ranked = rankAdapters(adapters); ranked != m_adapters) {
                m_adapters = ranked;
                update();
            }
        });
    });
    m_look.start(lookEvery);
    update();
}

void PhoneAddress::setPort(quint16 port)
{
    m_port = port;
    update();
}

void PhoneAddress::setSecureWays(const SecureWays &ways)
{
    m_ways = ways;
    update();
}

QString PhoneAddress::pairingUrl(const QString &code) const
{
    return m_url.toString(QUrl::FullyEncoded) + "/#pair=" + code;
}

QJsonObject PhoneAddress::describePairing(const OneTimeCode &code) const
{
    return {{"url", pairingUrl(code.text)}, {"code", code.text}, {"expiresAt", toIsoTime(code.expiresAt)}};
}

bool PhoneAddress::isOnlyLocal() const
{
    return QHostAddress(m_url.host()).isLoopback();
}

Check PhoneAddress::check() const
{
    if (!isOnlyLocal())
        return {"address"};
    if (m_settings.serverHost.isLoopback())
        return {"address", Check::State::Degraded, tr("Only this computer can connect."),
                tr("For a phone, set SERVER_HOST to 0.0.0.0, or PUBLIC_URL to the address of your proxy.")};
    return {"address", Check::State::Degraded, tr("This computer is on no network."),
            tr("Join the Wi-Fi that your phone is on.")};
}

void PhoneAddress::update()
{
    m_url = chooseAddress(m_settings, m_port == 0 ? m_settings.serverPort : m_port, m_adapters, m_ways);
    emit changed();
    // Being off the network for a while is no move.
    if (m_port != 0 && (!isOnlyLocal() || m_settings.serverHost.isLoopback()))
        noteMove();
}

void PhoneAddress::noteMove()
{
    const QString last = recall(m_database, "address");
    if (last == m_url.toString())
        return;
    remember(m_database, "address", m_url.toString());
    if (last.isEmpty())
        return;
    qCInfo(addressLog).noquote() << "Our address is now" << m_url.toString();
    const QUrl plain = originOf("http", hostOnNetwork(m_settings, m_adapters), m_port);
    emit moved(m_url, m_settings.plainHttp && last == plain.toString());
}

} // namespace cr
