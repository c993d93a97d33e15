#include "services/alerts/routes/RetryingHttpQueue.h"

#include "base/Clock.h"
#include "base/InThread.h"
#include "platform/ExtraCaCertificates.h"
#include "platform/SystemProxy.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QNetworkReply>

#include <algorithm>

using namespace std::chrono_literals;

namespace cr {
namespace {

constexpr std::chrono::seconds worthSendingFor = 1h;
constexpr std::chrono::seconds maxBackOff = 2min;
constexpr std::chrono::milliseconds answerWithin = 30s;
constexpr qsizetype maxWaiting = 100;
constexpr qint64 maxAnswerLength = 65'536;

/// A number of seconds, or a date.
std::chrono::seconds pauseAskedBy(const QNetworkReply &reply)
{
    QString asked = QString::fromLatin1(reply.rawHeader("Retry-After"));
    const QDateTime until = QDateTime::fromString(asked.replace("GMT", "+0000"), Qt::RFC2822Date);
    return std::chrono::seconds(until.isValid() ? systemTime().secsTo(until) : asked.toInt());
}

/// It never holds the request's path, which is a secret.
QString problemIn(QNetworkReply &reply, int status)
{
    const QString host = reply.url().host();
    if (status == 0 && reply.error() == QNetworkReply::SslHandshakeFailedError)
        return RetryingHttpQueue::tr(
                   "%1 has a certificate that this computer does not trust. If it is your own server, name "
                   "its authority in EXTRA_CA_CERTS.")
            .arg(host);
    if (status == 0)
        return RetryingHttpQueue::tr("%1 cannot be reached. Check the network and the system's proxy.")
            .arg(host);
    const QJsonDocument answer = QJsonDocument::fromJson(reply.readAll());
    const QString cause = answer["reason"].toString(answer["error"].toString()).left(200).simplified();
    return RetryingHttpQueue::tr("%1 answered %2%3.")
        .arg(host, QString::number(status), cause.isEmpty() ? cause : " (" + cause + ")");
}

} // namespace

RetryingHttpQueue::RetryingHttpQueue(const Settings &settings) : m_settings(settings)
{
    m_pause.setSingleShot(true);
    m_pause.setTimerType(Qt::PreciseTimer);
    connect(&m_pause, &QTimer::timeout, this, &RetryingHttpQueue::resolveProxy);
}

RetryingHttpQueue::~RetryingHttpQueue()
{
    // Going, a transfer would say that it has finished.
    for (QNetworkReply *reply :
         m_network ? m_network->findChildren<QNetworkReply *>() : QList<QNetworkReply *>())
        reply->disconnect(this);
}

void RetryingHttpQueue::post(const QueuedRequest &queued)
{
    m_waiting.removeIf([&queued](const Waiting &waiting) { return waiting.key == queued.key; });
    m_waiting.append({queued, systemTime()});
    if (m_waiting.size() > maxWaiting)
        m_waiting.removeFirst();
    if (!m_isBusy)
        resolveProxy();
}

void RetryingHttpQueue::resolveProxy()
{
    m_waiting.removeIf([now = systemTime()](const Waiting &waiting) {
        return waiting.postedAt.secsTo(now) > worthSendingFor.count();
    });
    m_isBusy = !m_waiting.isEmpty();
    if (m_isBusy)
        runInThread(
            this, [url = m_waiting.first().request.url()] { return systemProxyFor(url); },
            [this](const QNetworkProxy &proxy) { attempt(proxy); });
}

void RetryingHttpQueue::attempt(const QNetworkProxy &proxy)
{
    if (!m_network)
        m_network = std::make_unique<QNetworkAccessManager>();
    m_network->setProxy(proxy);
    const Waiting queued = m_waiting.takeFirst();
    QNetworkRequest request = queued.request;
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    request.setTransferTimeout(static_cast<int>(answerWithin.count()));
    trustExtraCaCertificates(request, m_settings.extraAuthoritiesPath);

    QNetworkReply *reply = m_network->sendCustomRequest(request, queued.method, queued.body);
    connect(reply, &QNetworkReply::downloadProgress, this, [reply](qint64 received) {
        if (received > maxAnswerLength)
            reply->abort();
    });
    connect(reply, &QNetworkReply::finished, this, [this, queued, reply] {
        reply->deleteLater();
        conclude(queued, *reply);
    });
}

void RetryingHttpQueue::conclude(Waiting queued, QNetworkReply &reply)
{
    const int status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    const bool mayPass = status == 0 || status == 429 || status >= 500;
    if (status / 100 == 2)
        m_problem.clear();
    else if (mayPass || !queued.mayBeRefused)
        m_problem = problemIn(reply, status);
    m_failures = mayPass ? m_failures + 1 : 0;
    if (mayPass && std::ranges::count(m_waiting, queued.key, &Waiting::key) == 0)
        m_waiting.prepend(std::move(queued));
    const std::chrono::seconds backOff =
        std::min(maxBackOff, std::chrono::seconds((1 << std::min(m_failures, 10)) / 2));
    m_pause.start(mayPass ? std::clamp(pauseAskedBy(reply), backOff, worthSendingFor) : 0s);
    emit attempted(status);
}

} // namespace cr
