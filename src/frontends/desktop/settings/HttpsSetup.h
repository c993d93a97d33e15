#pragma once

#include "frontends/desktop/Parts.h"

#include <QQmlEngine>

namespace cr::desktop {

/// The model of the settings window's HTTPS page.
class HttpsSetup : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The settings have it.")
    /// By name, each a stepRow().
    Q_PROPERTY(QVariant steps READ steps NOTIFY changed)
    Q_PROPERTY(QString url READ url NOTIFY changed)
    Q_PROPERTY(bool isSecure READ isSecure NOTIFY changed)
    /// While this is set, Tailscale is asked how things stand, so that its steps tick themselves.
    Q_PROPERTY(bool watchesTailscale READ watchesTailscale WRITE setWatchesTailscale NOTIFY changed)

public:
    HttpsSetup(Parts parts, QObject *parent);

    QVariantMap steps() const;
    QString url() const { return m_parts.address.url().toString(); }
    bool isSecure() const { return m_parts.address.isSecure(); }
    bool watchesTailscale() const { return m_look.isActive(); }
    void setWatchesTailscale(bool watches);

signals:
    void changed();

private:
    void look();

    Parts m_parts;
    QTimer m_look;
};

} // namespace cr::desktop
