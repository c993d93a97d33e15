#include "frontends/telegram/api/Api.h"

#include "base/InThread.h"
#include "base/Random.h"
#include "platform/SystemProxy.h"

#include <QHttpMultiPart>
#include <QJsonDocument>
#include <QNetworkReply>

namespace cr::telegram {
namespace {

/// Telegram hands out no larger file.
constexpr qint64 largestBody = 21'000'000;
constexpr std::chrono::seconds timeoutWithFiles{120};

QHttpMultiPart *formOf(const Call &call, const Upload &upload)
{
    auto *form = new QHttpMultiPart(QHttpMultiPart::FormDataType);
    form->setBoundary(randomBytes(16).toHex());
    for (auto parameter = call.parameters.begin(); parameter != call.parameters.end(); ++parameter) {
        const QJsonValue value = *parameter;
        QHttpPart part;
        part.setHeader(QNetworkRequest::ContentDispositionHeader,
                       QString("form-data; name=\"%1\"").arg(parameter.key()));
        part.setBody(value.isObject() ? QJsonDocument(value.toObject()).toJson(QJsonDocument::Compact)
                                      : value.toVariant().toString().toUtf8());
        form->append(part);
    }
    QHttpPart file;
    file.setHeader(QNetworkRequest::ContentDispositionHeader,
                   QString(R"(form-data; name="%1"; filename="%2")").arg(upload.field, upload.fileName));
    file.setHeader(QNetworkRequest::ContentTypeHeader, upload.mimeType);
    file.setBody(upload.bytes);
    form->append(file);
    return form;
}

} // namespace

Api::Api(QUrl origin, QString token) : m_origin(std::move(origin)), m_token(std::move(token))
{
    m_network.setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy);
    m_network.setAutoDeleteReplies(true);
}

Api::~Api()
{
    // Going, the transfers would call back into parts that have gone already.
    for (QNetworkReply *transfer : m_network.findChildren<QNetworkReply *>())
        transfer->disconnect(this);
}

void Api::findProxy(const std::function<void()> &done)
{
    runInThread(
        this, [url = m_origin] { return systemProxyFor(url); },
        [this, done](const QNetworkProxy &proxy) {
            m_network.setProxy(proxy);
            done();
        });
}

void Api::send(Call call)
{
    const std::chrono::seconds timeout = call.upload ? timeoutWithFiles : defaultTimeout;
    start(std::move(call), timeout);
}

QNetworkReply *Api::start(Call call, std::chrono::seconds timeout)
{
    QNetworkRequest request = requestFor("/bot" + m_token + u'/' + call.method, timeout);
    QNetworkReply *transfer = nullptr;
    if (call.upload) {
        QHttpMultiPart *form = formOf(call, *call.upload);
        transfer = m_network.post(request, form);
        form->setParent(transfer);
    } else {
        request.setHeader(QNetworkRequest::ContentTypeHeader, QString("application/json"));
        transfer = m_network.post(request, QJsonDocument(call.parameters).toJson(QJsonDocument::Compact));
    }
    await(transfer, [this, transfer, done = std::move(call.done)](int httpStatus) {
        Reply reply = httpStatus == 0 ? lossOf(*transfer) : readReply(httpStatus, transfer->readAll());
        reply.description = scrubbed(reply.description);
        reply.serverTime = QDateTime::fromString(
            QString::fromLatin1(transfer->rawHeader("Date")).replace("GMT", "+0000"), Qt::RFC2822Date);
        if (reply.status == Reply::Status::BadToken)
            emit tokenRefused();
        if (done)
            done(reply);
    });
    return transfer;
}

void Api::download(const QString &path, const std::function<void(Result<QByteArray>)> &done)
{
    QNetworkReply *transfer = m_network.get(requestFor("/file/bot" + m_token + u'/' + path, defaultTimeout));
    await(transfer, [this, transfer, done](int httpStatus) {
        if (httpStatus == 200 && transfer->error() == QNetworkReply::NoError)
            done(transfer->readAll());
        else
            done(Error{"download_failed", scrubbed(transfer->errorString())});
    });
}

QNetworkRequest Api::requestFor(const QString &path, std::chrono::seconds timeout) const
{
    QUrl url = m_origin;
    url.setPath(path, QUrl::DecodedMode);
    QNetworkRequest request(url);
    // With one connection for everything, a poll that hangs would take the writes with it.
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    request.setTransferTimeout(static_cast<int>(std::chrono::milliseconds(timeout).count()));
    return request;
}

/// The status is 0 if no whole answer came.
void Api::await(QNetworkReply *transfer, const std::function<void(int)> &done)
{
    connect(transfer, &QNetworkReply::downloadProgress, this, [transfer](qint64 received) {
        if (received > largestBody)
            transfer->abort();
    });
    connect(transfer, &QNetworkReply::finished, this, [transfer, done] {
        const bool brokeOff = transfer->error() != QNetworkReply::NoError &&
                              transfer->error() < QNetworkReply::ContentAccessDenied;
        done(brokeOff ? 0 : transfer->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt());
    });
}

Reply Api::lossOf(const QNetworkReply &transfer) const
{
    using enum QNetworkReply::NetworkError;
    const QNetworkReply::NetworkError error = transfer.error();
    if (error == OperationCanceledError || error == TimeoutError)
        return {.status = Reply::Status::Unanswered, .description = "no answer in time"};
    const bool neverLeft =
        QList{ConnectionRefusedError,      HostNotFoundError,  SslHandshakeFailedError,
              ProxyConnectionRefusedError, ProxyNotFoundError, ProxyAuthenticationRequiredError}
            .contains(error);
    return {.status = neverLeft ? Reply::Status::Unreachable : Reply::Status::Unanswered,
            .description = transfer.errorString()};
}

QString Api::scrubbed(QString text) const
{
    // What comes before the colon is the bot's public id, and the colon may have been escaped.
    const QString secret = m_token.section(u':', -1);
    return secret.isEmpty() ? text : text.replace(secret, "[token]");
}

} // namespace cr::telegram
