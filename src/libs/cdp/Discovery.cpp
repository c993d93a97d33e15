#include "libs/cdp/Discovery.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QNetworkProxy>

namespace cr::cdp {
namespace {
constexpr std::chrono::seconds listEvery{1};
constexpr std::chrono::seconds listDeadline{5};
constexpr qint64 largestList = 8'000'000;
} // namespace

Discovery::Discovery(QUrl endpoint) : m_endpoint(std::move(endpoint))
{
    m_network.setProxy(QNetworkProxy::NoProxy);
    m_network.setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy);
    m_next.setSingleShot(true);
    connect(&m_next, &QTimer::timeout, this, &Discovery::refresh);
    m_next.start(0);
}

void Discovery::refresh()
{
    if (m_listing)
        return;
    QNetworkReply *reply = get("/json");
    m_listing = reply;
    connect(reply, &QNetworkReply::finished, this, [this, reply] {
        if (m_listing != reply)
            return;
        m_listing.clear();
        const auto targets = readReply(*reply);
        if (!targets) {
            m_next.start(m_backoff.next());
            emit failed(targets.error());
            return;
        }
        m_backoff.reset();
        m_next.start(listEvery);
        emit listed(*targets);
    });
}

void Discovery::setEndpoint(const QUrl &endpoint)
{
    m_endpoint = endpoint;
    m_listing.clear();
    m_backoff.reset();
    m_next.start(0);
}

void Discovery::askUserAgent(std::function<void(const QString &)> reply)
{
    QNetworkReply *answer = get("/json/version");
    connect(answer, &QNetworkReply::finished, this,
            [this, answer, asked = m_endpoint, reply = std::move(reply)] {
                if (asked == m_endpoint && answer->isOpen())
                    reply(QJsonDocument::fromJson(answer->readAll())["User-Agent"].toString());
            });
}

QNetworkReply *Discovery::get(const QString &path)
{
    QUrl url = m_endpoint;
    url.setPath(path);
    QNetworkReply *reply = m_network.get(QNetworkRequest(url));
    reply->setReadBufferSize(largestList);
    QTimer::singleShot(listDeadline, reply, &QNetworkReply::abort);
    connect(reply, &QNetworkReply::finished, reply, &QObject::deleteLater);
    return reply;
}

Result<QList<Target>> Discovery::readReply(QNetworkReply &reply) const
{
    if (!reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).isValid() || !reply.isOpen())
        return Error{reply.error() == QNetworkReply::ConnectionRefusedError ? QString(failure::unreachable)
                                                                            : QString(failure::silent),
                     reply.errorString()};
    const QJsonDocument list = QJsonDocument::fromJson(reply.readAll());
    if (!list.isArray())
        return Error{failure::notDevTools, "The answer is not a list of debugging targets."};

    QList<Target> targets;
    for (const QJsonValue target : list.array()) {
        // Only the path is taken on trust: we connect to the address that the user named, and no other.
        QUrl socketUrl = m_endpoint;
        socketUrl.setScheme(QString(m_endpoint.scheme()).replace("http", "ws"));
        socketUrl.setPath(QUrl(target["webSocketDebuggerUrl"].toString()).path());
        if (!socketUrl.path().isEmpty())
            targets.append({target["id"].toString(), target["type"].toString(), target["title"].toString(),
                            target["url"].toString(), socketUrl});
    }
    return targets;
}

} // namespace cr::cdp
