#pragma once

#include "base/Result.h"
#include "libs/cdp/Backoff.h"

#include <QNetworkAccessManager>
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

signals:
    void listed(const QList<cr::cdp::Target> &targets);
    void failed(const cr::Error &error);

private:
    Result<QList<Target>> readReply(QNetworkReply &reply) const;

    QUrl m_endpoint;
    QNetworkAccessManager m_network;
    QTimer m_next;
    Backoff m_backoff;
    bool m_isAsking = false;
};

} // namespace cr::cdp
