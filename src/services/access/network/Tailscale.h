#pragma once

#include "model/Check.h"
#include "services/access/network/TailscaleProgram.h"
#include "settings/SettingsStore.h"
#include "storage/Database.h"

#include <QTimer>

namespace cr {

/// While `TAILSCALE_SERVE` is on, which is the user's consent, keeps `tailscale serve` leading to our port.
/// Once it is off, and when we quit, removes what we set up. Otherwise Tailscale is asked nothing, except by
/// look().
class Tailscale : public QObject
{
    Q_OBJECT

public:
    Tailscale(Database &database, const SettingsStore &settings);
    ~Tailscale() override;
    Q_DISABLE_COPY_MOVE(Tailscale)

    /// The port that is being listened on; zero while there is none.
    void setPort(quint16 port);
    /// Brings steps() up to date, in a while.
    void look();
    bool isLooking() const { return m_isLooking; }

    /// Stays while Tailscale is down and across our restarts, since phones are paired with it. Empty if it is
    /// off.
    QUrl url() const { return m_settings.tailscaleServe ? m_url : QUrl(); }
    /// Installed, signed in, HTTPS enabled, and serving.
    QList<Check> steps() const;

signals:
    void changed();

private:
    bool listensOnLoopback() const;
    void note(const tailscale::State &state);
    Check servingStep() const;

    Database &m_database;
    const Settings &m_settings;
    quint16 m_port = 0;
    QUrl m_url;
    ServedPort m_ours;
    std::optional<tailscale::State> m_state;
    bool m_isLooking = false;
    bool m_looksAgain = false;
    QTimer m_look;
};

} // namespace cr
