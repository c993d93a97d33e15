#pragma once

#include "settings/Settings.h"

#include <QNetworkAccessManager>
#include <QNetworkRequest>
#include <QTimer>

namespace cr {

/// Takes HTTP requests to one recipient, in order. It tries again after a 429, a 5xx or no answer, for up to
/// an hour.
class RetryingHttpQueue : public QObject
{
    Q_OBJECT

public:
    struct QueuedRequest {
        QString key; ///< It replaces a waiting request that has the same.
        QByteArray method;
        QNetworkRequest request;
        QByteArray body;
        bool mayBeRefused = false; ///< An older server does not know this request, which is no problem.
    };

    explicit RetryingHttpQueue(const Settings &settings);
    ~RetryingHttpQueue() override;
    Q_DISABLE_COPY_MOVE(RetryingHttpQueue)

    void post(const QueuedRequest &queued);
    /// Why the last attempt failed. Empty if it did not.
    const QString &problem() const { return m_problem; }

signals:
    /// `status` is 0 if no answer came.
    void attempted(int status);

private:
    struct Waiting : QueuedRequest {
        QDateTime postedAt;
    };

    void resolveProxy();
    void attempt(const QNetworkProxy &proxy);
    void conclude(Waiting queued, QNetworkReply &reply);

    const Settings &m_settings;
    QList<Waiting> m_waiting;
    bool m_isBusy = false;
    int m_failures = 0;
    QString m_problem;
    QTimer m_pause;
    std::unique_ptr<QNetworkAccessManager> m_network; ///< Made on first use.
};

} // namespace cr
