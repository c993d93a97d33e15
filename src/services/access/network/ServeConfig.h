#pragma once

#include <QJsonObject>

namespace cr {

/// A port whose root Tailscale passes on to `target`.
struct ServedPort {
    int port = 0;
    QString target;

    bool operator==(const ServedPort &) const = default;
};

/// What `tailscale serve status --json` says.
class ServeConfig
{
public:
    /// `host` is this computer's name in the tailnet.
    ServeConfig(QJsonObject json, QString host);

    bool has(const ServedPort &served) const;
    /// Pages at one address can read each other's stored token.
    bool isShared(int port) const;
    /// An unshared port that leads to `target` already, whoever set that up. Zero if there is none.
    int portLeadingTo(const QString &target) const;
    /// `preferred` if that is free. Never 443: a plain `tailscale serve` takes that, and would put another
    /// site at our address.
    int freePort(int preferred) const;
    /// Whether Funnel opens the port to the internet.
    bool isPublic(int port) const;

private:
    QString hostAndPort(int port) const { return m_host + u':' + QString::number(port); }

    QJsonObject m_json;
    QString m_host;
};

} // namespace cr
