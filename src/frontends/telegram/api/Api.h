#pragma once

#include "base/Result.h"
#include "frontends/telegram/api/Call.h"

#include <QNetworkAccessManager>

namespace cr::telegram {

/// The Bot API over HTTP. The token is in every URL, so no text leaves here before it is scrubbed of that.
class Api : public QObject, public Caller
{
    Q_OBJECT

public:
    static constexpr std::chrono::seconds defaultTimeout{30};

    Api(QUrl origin, QString token);
    ~Api() override;
    Q_DISABLE_COPY_MOVE(Api)

    /// Asks the system for its proxy, which can take seconds, and changes with the network.
    void findProxy(const std::function<void()> &done);

    void send(Call call) override;
    /// Aborting what this returns ends the call as unanswered. It gives up after `timeout` of silence.
    QNetworkReply *start(Call call, std::chrono::seconds timeout);
    /// `path` is from getFile.
    void download(const QString &path, const std::function<void(Result<QByteArray>)> &done);

signals:
    void tokenRefused();

private:
    QNetworkRequest requestFor(const QString &path, std::chrono::seconds timeout) const;
    void await(QNetworkReply *transfer, const std::function<void(int httpStatus)> &done);
    Reply lossOf(const QNetworkReply &transfer) const;
    QString scrubbed(QString text) const;

    QUrl m_origin;
    QString m_token;
    QNetworkAccessManager m_network;
};

} // namespace cr::telegram
