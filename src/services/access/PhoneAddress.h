#pragma once

#include "base/Database.h"
#include "base/SettingsStore.h"
#include "base/os/Adapters.h"
#include "model/Check.h"

#include <QTimer>

namespace cr {

/// The adapters that a phone might reach, likeliest first.
QList<Adapter> rankAdapters(QList<Adapter> adapters);

/// False if the settings name the address themselves.
bool addressFollowsAdapter(const Settings &settings);

/// `PUBLIC_URL`, else `SERVER_HOST` if it names one address, else the chosen adapter while it is connected,
/// else the likeliest.
QUrl chooseAddress(const Settings &settings, quint16 port, const QList<Adapter> &adapters);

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

    const QUrl &url() const { return m_url; }
    /// What the QR code holds.
    QString pairingUrl(const QString &code) const;
    bool isOnlyLocal() const;
    /// Likeliest first.
    const QList<Adapter> &adapters() const { return m_adapters; }

    Check check() const;

signals:
    /// url() or adapters().
    void changed();
    /// Phones that were paired at the last address, in this run or an earlier one, cannot find this one.
    void moved(const QUrl &url);

private:
    void update();
    void noteMove();

    Database &m_database;
    const Settings &m_settings;
    QList<Adapter> m_adapters;
    quint16 m_port = 0;
    QUrl m_url;
    QTimer m_look;
};

} // namespace cr
