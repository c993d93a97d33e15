#pragma once

#include "frontends/desktop/Context.h"

#include <QTimer>
#include <QtQml/qqmlregistration.h>

namespace cr::desktop {

/// The pairing window's model. It has a fresh code while it is shown, and asks for none while it is not.
class Pairing : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Its window is given it.")
    Q_PROPERTY(bool isShown MEMBER m_isShown WRITE setShown NOTIFY changed)
    /// What the QR code holds; empty while there is none.
    Q_PROPERTY(QString url READ url NOTIFY changed)
    Q_PROPERTY(QString address READ address NOTIFY changed)
    Q_PROPERTY(QString code READ code NOTIFY changed)
    Q_PROPERTY(bool isEncrypted READ isEncrypted NOTIFY changed)
    /// Why no phone could connect.
    Q_PROPERTY(QString obstacle READ obstacle NOTIFY changed)
    Q_PROPERTY(bool isOverdue MEMBER m_isOverdue NOTIFY changed)
    /// The device that has just arrived.
    Q_PROPERTY(QString pairedName MEMBER m_pairedName NOTIFY changed)
    /// `[value, label]` for each; empty if the address does not depend on an adapter.
    Q_PROPERTY(QVariantList adapters READ adapters NOTIFY adaptersChanged)
    Q_PROPERTY(QString adapter READ adapter NOTIFY adaptersChanged)
    Q_PROPERTY(bool canOpenFirewall READ canOpenFirewall NOTIFY changed)
    /// How openFirewall() is going, or has gone.
    Q_PROPERTY(QString firewallNews MEMBER m_firewallNews NOTIFY changed)

public:
    /// Called on another thread. Empty where we cannot change the firewall.
    using FirewallOpener = std::function<Result<>()>;
    static FirewallOpener systemFirewallOpener();

    explicit Pairing(Context context, Clock clock = systemTime,
                     FirewallOpener opener = systemFirewallOpener());

    void setShown(bool isShown);
    QString url() const { return m_code ? m_context.address.pairingUrl(m_code->text) : QString(); }
    QString address() const { return m_context.address.url().toString(); }
    QString code() const { return m_code ? m_code->text : QString(); }
    bool isEncrypted() const { return m_context.address.isSecure(); }
    QString obstacle() const { return m_obstacle; }
    QVariantList adapters() const;
    QString adapter() const { return m_context.settings.current().networkAdapter; }
    bool canOpenFirewall() const { return m_openFirewall && !m_isFirewallAsked; }

    /// An empty name leaves the choice to us.
    Q_INVOKABLE void chooseAdapter(const QString &name);
    Q_INVOKABLE void pairAnother();
    Q_INVOKABLE void openFirewall();

signals:
    void changed();
    void adaptersChanged();

private:
    void tick();
    void findObstacle();

    Context m_context;
    Clock m_clock;
    FirewallOpener m_openFirewall;
    bool m_isFirewallAsked = false; ///< And has not failed.
    QString m_firewallNews;
    bool m_isShown = false;
    bool m_isListening = true;
    bool m_isOverdue = false;
    std::optional<OneTimeCode> m_code;
    QDateTime m_waitingSince;
    QString m_pairedName;
    QString m_obstacle;
    QTimer m_tick;
};

} // namespace cr::desktop
