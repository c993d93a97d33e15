#include "services/access/network/ServeConfig.h"

#include <QUrl>

#include <algorithm>

namespace cr {
namespace {

constexpr int firstPortTried = 7443;

QUrl spelledOneWay(const QString &target)
{
    QUrl url = QUrl(target).adjusted(QUrl::StripTrailingSlash);
    if (url.host() == "localhost")
        url.setHost("127.0.0.1");
    if (url.path() == u'/')
        url.setPath({});
    return url;
}

} // namespace

ServeConfig::ServeConfig(QJsonObject json, QString host) : m_json(std::move(json)), m_host(std::move(host)) {}

bool ServeConfig::has(const ServedPort &served) const
{
    const QJsonObject handlers = m_json["Web"][hostAndPort(served.port)]["Handlers"].toObject();
    return m_json["TCP"][QString::number(served.port)]["HTTPS"].toBool() &&
           spelledOneWay(handlers["/"]["Proxy"].toString()) == spelledOneWay(served.target);
}

bool ServeConfig::isShared(int port) const
{
    return m_json["Web"][hostAndPort(port)]["Handlers"].toObject().size() > 1;
}

int ServeConfig::portLeadingTo(const QString &target) const
{
    for (const QString &port : m_json["TCP"].toObject().keys()) {
        if (has({port.toInt(), target}) && !isShared(port.toInt()))
            return port.toInt();
    }
    return 0;
}

int ServeConfig::freePort(int preferred) const
{
    QStringList taken = m_json["TCP"].toObject().keys();
    for (const QJsonValue session : m_json["Foreground"].toObject())
        taken += session["TCP"].toObject().keys();
    int port = std::max(preferred, firstPortTried);
    while (taken.contains(QString::number(port)) || isPublic(port))
        ++port;
    return port;
}

bool ServeConfig::isPublic(int port) const
{
    return m_json["AllowFunnel"][hostAndPort(port)].toBool();
}

} // namespace cr
