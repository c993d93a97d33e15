#include "services/access/network/Https.h"

#include "storage/KeyValueStore.h"

#include <algorithm>

namespace cr {

Https::Https(Database &database, const SettingsStore &settings, PhoneAddress &address)
    : m_database(database), m_settings(settings.current()), m_address(address),
      m_tailscale(database, settings), m_certificate(settings), m_visited(recall(database, "https visited"))
{
    connect(&address, &PhoneAddress::changed, this, [this] {
        m_tailscale.setPort(m_address.port());
        emit changed();
    });
    connect(&m_tailscale, &Tailscale::changed, this, &Https::publish);
    connect(&m_certificate, &Certificate::changed, this, &Https::publish);
    publish();
}

void Https::setSecurePort(quint16 port)
{
    m_securePort = port;
    publish();
}

QList<std::pair<QHostAddress, int>> Https::proxies() const
{
    auto subnets = m_settings.trustedProxies;
    if (m_settings.tailscaleServe)
        subnets.append({QHostAddress::LocalHost, 32});
    return subnets;
}

void Https::noteVisit(const QUrl &origin)
{
    const auto withPort = [](QUrl url) {
        url.setPort(url.port(443));
        return url;
    };
    if (isVisited() || !m_address.isSecure() || withPort(origin) != withPort(m_address.url()))
        return;
    m_visited = m_address.url();
    remember(m_database, "https visited", m_visited.toString());
    emit changed();
}

QList<Check> Https::checks() const
{
    QList<Check> checks{addressCheck()};
    if (m_settings.tailscaleServe) {
        const QList<Check> steps = m_tailscale.steps();
        const auto undone =
            std::ranges::find_if(steps, [](const Check &step) { return step.state != Check::State::Works; });
        checks.append(undone == steps.end() ? steps.last() : *undone);
        checks.last().name = "tailscale";
        if (checks.last().reason.isEmpty())
            checks.last().reason = tr("Waiting for Tailscale.");
    }
    if (m_certificate.isWanted())
        checks.append(m_certificate.check());
    return checks;
}

void Https::publish()
{
    m_address.setSecureWays({m_tailscale.url(), m_certificate.hosts(), m_securePort});
}

Check Https::addressCheck() const
{
    using enum Check::State;
    if (m_settings.plainHttp && !m_address.isSecure())
        return {check_name::https, Works,
                tr("Not set up. Plain HTTP is not encrypted, and lets no browser notify a locked phone.")};
    if (!m_address.isSecure())
        return {check_name::https, Unavailable,
                tr("Phones cannot connect: plain HTTP is off, and HTTPS is not set up."),
                tr("Set up HTTPS in the settings, or set PLAIN_HTTP to true.")};
    if (!m_settings.plainHttp && m_securePort == 0 && proxies().isEmpty())
        return {check_name::https, Unavailable,
                tr("Phones cannot connect: plain HTTP is off, and no proxy is trusted."),
                tr("Put your proxy's address in TRUSTED_PROXIES.")};
    return {check_name::https, Works, m_address.url().toString()};
}

} // namespace cr
