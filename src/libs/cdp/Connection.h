#pragma once

#include "base/Result.h"
#include "libs/cdp/Backoff.h"

#include <QFuture>
#include <QJsonObject>
#include <QTimer>
#include <QWebSocket>

#include <map>

namespace cr::cdp {

/// Why a call failed. All but `notSent` leave open whether it ran.
namespace failure {
inline constexpr char notSent[] = "cdp_not_sent";
inline constexpr char rejected[] = "cdp_rejected";
inline constexpr char closed[] = "cdp_closed";
inline constexpr char timeout[] = "cdp_timeout";
} // namespace failure

using Reply = Result<QJsonObject>;
/// Takes a reply that comes after its call has timed out.
using LateReply = std::function<void(const Reply &)>;

/// A DevTools connection to one target. It reconnects, with back-off, for as long as it lives.
class Connection : public QObject
{
    Q_OBJECT

public:
    /// A throttled background window can take this long, and still be healthy.
    static constexpr std::chrono::milliseconds defaultDeadline{12'000};

    explicit Connection(QUrl url);
    ~Connection() override;

    bool isOpen() const { return m_isOpen; }

    /// The future always finishes: with the reply, at the deadline, or when the connection closes or dies.
    QFuture<Reply> call(const QString &method, const QJsonObject &parameters = {},
                        std::chrono::milliseconds deadline = defaultDeadline, LateReply late = {});

signals:
    void opened();
    void closed();
    void eventReceived(const QString &method, const QJsonObject &parameters);

private:
    struct PendingCall {
        QPromise<Reply> promise;
        QTimer *deadline = nullptr;
    };

    void open();
    void onStateChanged(QAbstractSocket::SocketState state);
    void onMessage(const QString &text);
    void finish(int id, const Reply &reply);
    void failPendingCalls();

    QUrl m_url;
    QWebSocket *m_socket = nullptr;
    bool m_isOpen = false;
    QTimer m_reopen;
    Backoff m_backoff;
    int m_lastId = 0;
    std::map<int, PendingCall> m_pending;
    QHash<int, LateReply> m_overdue;
};

} // namespace cr::cdp
