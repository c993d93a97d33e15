#pragma once

#include "services/access/network/Certificate.h"
#include "services/access/network/PhoneAddress.h"
#include "services/access/network/Tailscale.h"

namespace cr {

/// The three ways to HTTPS: Tailscale, the user's proxy, and the user's certificate. It keeps our address in
/// step.
class Https : public QObject
{
    Q_OBJECT

public:
    Https(Database &database, const SettingsStore &settings, PhoneAddress &address);

    Tailscale &tailscale() { return m_tailscale; }
    const Certificate &certificate() const { return m_certificate; }
    /// The port on which the certificate is served; zero while there is none.
    void setSecurePort(quint16 port);

    /// Whose forwarded headers count: `TRUSTED_PROXIES`, and this computer while Tailscale serves us.
    QList<std::pair<QHostAddress, int>> proxies() const;

    /// A paired device says that it has our page from there.
    void noteVisit(const QUrl &origin);
    /// Whether one has come to our present address, over HTTPS.
    bool isVisited() const { return m_address.isSecure() && m_visited == m_address.url(); }

    QList<Check> checks() const;

signals:
    void changed();

private:
    void publish();
    Check addressCheck() const;

    Database &m_database;
    const Settings &m_settings;
    PhoneAddress &m_address;
    Tailscale m_tailscale;
    Certificate m_certificate;
    quint16 m_securePort = 0;
    QUrl m_visited;
};

} // namespace cr
