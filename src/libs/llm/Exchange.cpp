#include "libs/llm/Exchange.h"

#include "base/InThread.h"
#include "platform/SystemProxy.h"

#include <QJsonDocument>
#include <QNetworkReply>
#include <QTimer>

using namespace std::chrono_literals;

namespace cr::llm {
namespace {

constexpr int maxAttempts = 3;
constexpr qint64 maxAnswerLength = 4'000'000;
constexpr std::chrono::milliseconds firstPause = 500ms;
/// Someone is waiting, so a server that asks for more than this has said no.
constexpr std::chrono::milliseconds maxPause = 20s;

} // namespace

Exchange::Exchange(const QNetworkRequest &request, QJsonObject body, Turn turn, QObject *parent)
    : QObject(parent), m_request(request), m_sent(std::move(body)), m_turn(std::move(turn))
{
    m_request.setHeader(QNetworkRequest::ContentTypeHeader, "application/json");
    // The key must not follow one.
    m_request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
}

Exchange::~Exchange()
{
    if (m_reply) {
        m_reply->disconnect(this);
        m_reply->abort();
    }
}

void Exchange::start(const QString &key)
{
    m_key = key;
    if (!key.isEmpty())
        m_request.setRawHeader("Authorization", "Bearer " + key.toLatin1());
    runInThread(
        this, [url = m_request.url()] { return systemProxyFor(url); },
        [this](const QNetworkProxy &proxy) {
            m_network.setProxy(proxy);
            attempt();
        });
}

void Exchange::end(const Result<QJsonObject> &answer)
{
    deleteLater();
    emit ended(answer);
}

void Exchange::attempt()
{
    ++m_attempts;
    m_stream = {};
    m_body.clear();
    m_received = 0;
    m_reply = m_network.post(m_request, QJsonDocument(m_sent).toJson(QJsonDocument::Compact));
    connect(m_reply, &QNetworkReply::readyRead, this, &Exchange::read);
    connect(m_reply, &QNetworkReply::finished, this, &Exchange::conclude, Qt::QueuedConnection);
}

void Exchange::read()
{
    const QByteArray bytes = m_reply->readAll();
    m_received += bytes.size();
    if (m_received > maxAnswerLength)
        m_reply->abort();
    else if (m_reply->rawHeader("Content-Type").startsWith("text/event-stream"))
        pass(m_stream.feed(bytes));
    else
        m_body += bytes;
}

void Exchange::pass(const QString &more) const
{
    if (m_turn.onText && !more.isEmpty())
        m_turn.onText(more);
}

void Exchange::conclude()
{
    const int status = m_reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    const QJsonObject whole = QJsonDocument::fromJson(m_body).object();
    pass(m_stream.takeWhole(whole));
    if (status == 200)
        emit used(m_stream.tokensIn(), m_stream.tokensOut());
    const bool isSound = status == 200 && m_stream.problem().isEmpty();
    if (isSound && !m_sent.contains("messages")) {
        end(whole);
        return;
    }
    const QString &reason = m_stream.finishReason();
    if (isSound && (reason == "stop" || reason == "tool_calls" || (reason == "length" && m_turn.mayBeCut))) {
        end(toJson(Message{"assistant", m_stream.text(), m_stream.calls()}));
        return;
    }

    const auto pause = std::max<std::chrono::milliseconds>(
        firstPause * m_attempts, std::chrono::seconds(m_reply->rawHeader("Retry-After").toInt()));
    if (m_attempts == maxAttempts || pause > maxPause || !prepareRetry(status)) {
        end(failureOf(status));
        return;
    }
    if (m_turn.onRestart)
        m_turn.onRestart();
    std::exchange(m_reply, nullptr)->deleteLater();
    QTimer::singleShot(pause, Qt::PreciseTimer, this, &Exchange::attempt);
}

/// Leaves out what the server seems not to take. False if another try would not help.
bool Exchange::prepareRetry(int status)
{
    const bool wasAborted = m_reply->error() == QNetworkReply::OperationCanceledError ||
                            m_reply->error() == QNetworkReply::TimeoutError;
    if (wasAborted || (m_turn.onText && !m_turn.onRestart && !m_stream.text().isEmpty()))
        return false;
    // Reasoning models take no temperature.
    if (status == 400 && m_stream.problem().contains("temperature") &&
        !m_sent.take("temperature").isUndefined())
        return true;
    // Some servers cannot stream, and say so with a 400.
    if (m_sent.value("stream").toBool() &&
        (status == 400 || (status == 200 && m_stream.finishReason().isEmpty()))) {
        m_sent.insert("stream", false);
        m_sent.remove("stream_options");
        return true;
    }
    return status == 0 || status == 408 || status == 429 || status >= 500;
}

Error Exchange::failureOf(int status) const
{
    const auto failure = [host = m_request.url().host()](const QString &rest) {
        return Error{code::modelFailed, host + u' ' + rest};
    };
    if (m_received > maxAnswerLength)
        return failure(tr("sent over 4 MB for one answer. Check the model's address."));
    if (m_reply->error() == QNetworkReply::OperationCanceledError ||
        m_reply->error() == QNetworkReply::TimeoutError)
        return failure(tr("was silent for too long. Try again, or raise MODEL_TIMEOUT_S."));
    if (status == 0)
        return failure(tr("cannot be reached (%1). Check the model's address and the network.")
                           .arg(m_reply->errorString()));

    QString said = m_stream.problem();
    said = (m_key.isEmpty() ? said : said.replace(m_key, "...")).simplified().left(300);
    const QString cause = said.isEmpty() ? said : " (" + said + u')';
    if (status == 200)
        return failure(tr("gave no whole answer%1. Try again.").arg(cause));
    const QString fix = status == 401 || status == 403   ? tr("Check the key.")
                        : status == 429 || status >= 500 ? tr("Try again later.")
                                                         : tr("Check the address and the model's name.");
    return failure(tr("answered %1%2. %3").arg(QString::number(status), cause, fix));
}

} // namespace cr::llm
