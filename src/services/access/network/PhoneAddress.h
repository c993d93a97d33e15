#pragma once

#include "model/Check.h"
#include "platform/NetworkAdapters.h"
#include "services/access/pairing/OneTimeCodes.h"
#include "settings/SettingsStore.h"
#include "storage/Database.h"

#include <QJsonObject>
#include <QTimer>

namespace cr {

/// The adapters that a phone might reach, likeliest first.
QList<Adapter> rankAdapters(QList<Adapter> adapters);

/// False if the settings name the address themselves.
bool addressFollowsAdapter(const Settings &settings);

/// The ways in over HTTPS that we keep up ourselves.
struct SecureWays {
    QUrl tailscaleUrl;
    QStringList certifiedHosts; ///< Of the user's certificate.
    quint16 port = 0;           ///< On which that is served; zero while it is not.
};

/// `PUBLIC_URL`, else Tailscale's address, else one that the certificate is for, else our own on the network:
/// `SERVER_HOST` if it names one, else the chosen adapter's while it is connected, else the likeliest's.
QUrl chooseAddress(const Settings &settings, quint16 port, const QList<Adapter> &adapters,
                   const SecureWays &ways = {});

/// The address that a phone should open, kept up to date as networks come and go.
class PhoneAddress : public QObject
{
    Q_OBJECT

public:
    /// Called on another thread.
    using AdapterList = std::function<QList<Adapter>()>;

    PhoneAddress(Database &database, const SettingsStore &settings, AdapterList list = listAdapters,
                 std::chrono::milliseconds lookEvery = std::chrono::seconds(5));

    /// The port that is being listened on; zero while there is none.
    void setPort(quint16 port);
    void setSecureWays(const SecureWays &ways);

    const QUrl &url() const { return m_url; }
    bool isSecure() const { return m_url.scheme() == "https"; }
    /// Zero while there is none.
    quint16 port() const { return m_port; }
    /// What the QR code holds.
    QString pairingUrl(const QString &code) const;
    /// `{url, code, expiresAt}`.
    QJsonObject describePairing(const OneTimeCode &code) const;
    bool isOnlyLocal() const;
    /// Likeliest first.
    const QList<Adapter> &adapters() const { return m_adapters; }

    Check check() const;

signals:
    /// url() or adapters().
    void changed();
    /// Phones were paired at another address, in this run or an earlier one. Unless that is still served,
    /// they cannot find this one.
    void moved(const QUrl &url, bool isOldStillServed);

private:
    void update();
    void noteMove();

    Database &m_database;
    const Settings &m_settings;
    QList<Adapter> m_adapters;
    quint16 m_port = 0;
    SecureWays m_ways;
    QUrl m_url;
    QTimer m_look;
};

} // namespace cr
