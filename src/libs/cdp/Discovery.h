#pragma once

#include "base/Result.h"
#include "libs/cdp/Backoff.h"

#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QPointer>
#include <QTimer>
#include <QUrl>

namespace cr::cdp {

struct Target {
    QString id;
    QString type;
    QString title;
    QString url;
    QUrl socketUrl;
};

/// Why the targets could not be listed.
namespace failure {
inline constexpr char unreachable[] = "cdp_unreachable";
inline constexpr char silent[] = "cdp_silent"; ///< The port is open, but no HTTP comes from it.
inline constexpr char notDevTools[] = "cdp_not_devtools";
} // namespace failure

/// Lists a debugging port's targets once a second, and less often while it does not answer.
class Discovery : public QObject
{
    Q_OBJECT

public:
    explicit Discovery(QUrl endpoint);

    /// Asks now, unless a request is under way.
    void refresh();
    void setEndpoint(const QUrl &endpoint);

    /// Asks which browser this is. Calls back at most once, with an empty text if it does not say.
    void askUserAgent(std::function<void(const QString &)> reply);

signals:
    void listed(const QList<cr::cdp::Target> &targets);
    void failed(const cr::Error &error);

private:
    QNetworkReply *get(const QString &path);
    Result<QList<Target>> readReply(QNetworkReply &reply) const;

    QUrl m_endpoint;
    QNetworkAccessManager m_network;
    QTimer m_next;
    Backoff m_backoff;
    QPointer<QNetworkReply> m_listing;
};

} // namespace cr::cdp
