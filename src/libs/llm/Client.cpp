#include "libs/llm/Client.h"

#include "base/Database.h"
#include "base/Logging.h"
#include "base/OwnAuthorities.h"
#include "base/Secrets.h"
#include "base/Settings.h"
#include "libs/llm/Exchange.h"

#include <QJsonDocument>
#include <QPointer>
#include <QRegularExpression>

namespace cr::llm {
namespace {

constexpr char secretName[] = "model-key";

Result<QString> checked(const QString &key)
{
    static const QRegularExpression fitForHeader(R"(\A[!-~]{0,1000}\z)");
    if (key.contains(fitForHeader))
        return key;
    return Error{code::noModel, Client::tr("The model's key has characters that no key has. Copy it again.")};
}

} // namespace

Client::Client(const Settings &settings, Secrets &secrets, Database &database)
    : m_settings(settings), m_secrets(secrets), m_database(database),
      m_hasStoredKey(secrets.names().contains(QString(secretName)))
{
}

bool Client::isConfigured() const
{
    return m_hasStoredKey || !m_settings.modelKey.isEmpty() || !m_settings.modelUrl.isEmpty();
}

QString Client::modelFor(Tier tier) const
{
    return tier == Tier::Routing && !m_settings.routingModel.isEmpty() ? m_settings.routingModel
                                                                       : m_settings.model;
}

void Client::ask(QObject *owner, Question question, const Answered &answered)
{
    const Result<QUrl> url =
        isConfigured()
            ? address()
            : Error{code::noModel,
                    tr("That needs a model. Set one up in the settings window, or set OPENAI_API_KEY.")};
    if (!url) {
        answered(url.error());
        return;
    }
    QUrl endpoint = *url;
    endpoint.setPath(url->path() + "/chat/completions");
    QNetworkRequest request(endpoint);
    request.setTransferTimeout(static_cast<int>(std::chrono::milliseconds(m_settings.modelTimeout).count()));
    trustOwnAuthorities(request, m_settings.extraAuthoritiesPath);

    const QString model = modelFor(question.tier);
    auto *exchange = new Exchange(request, model, std::move(question), owner);
    connect(exchange, &Exchange::used, this, [this, model](qint64 tokensIn, qint64 tokensOut) {
        count({model, 1, tokensIn, tokensOut});
    });
    connect(exchange, &Exchange::ended, this, [this, answered](const Result<QString> &answer) {
        m_problem = answer ? QString() : answer.error().message;
        emit changed();
        answered(answer);
    });
    withKeyFor(*url, [exchange = QPointer(exchange)](const Result<QString> &key) {
        if (exchange && key)
            exchange->start(*key);
        else if (exchange)
            exchange->end(key);
    });
}

void Client::storeKey(const QString &pasted, const std::function<void(Result<>)> &reply)
{
    const Result<QUrl> url = address();
    const Result<QString> key = checked(pasted.trimmed());
    const auto conclude = [self = QPointer(this), reply](const Result<> &stored) {
        if (!self)
            return;
        self->m_hasStoredKey = self->m_secrets.names().contains(QString(secretName));
        self->m_problem.clear();
        emit self->changed();
        reply(stored);
    };
    if (key && key->isEmpty())
        m_secrets.remove(secretName, conclude);
    else if (!url || !key)
        reply(url ? key.error() : url.error());
    else
        m_secrets.write(secretName,
                        QString::fromUtf8(QJsonDocument(QJsonObject{{"url", url->toString()}, {"key", *key}})
                                              .toJson(QJsonDocument::Compact)),
                        conclude);
}

QList<Usage> Client::usage() const
{
    QList<Usage> all;
    for (const QSqlRecord &row : m_database.rowsOrNone("SELECT * FROM model_usage ORDER BY model"))
        all.append({row.value("model").toString(), row.value("requests").toLongLong(),
                    row.value("tokens_in").toLongLong(), row.value("tokens_out").toLongLong()});
    return all;
}

Result<QUrl> Client::address() const
{
    const QUrl url(m_settings.modelUrl.isEmpty() ? QString("https://api.openai.com/v1") : m_settings.modelUrl,
                   QUrl::StrictMode);
    if ((url.scheme() != "https" && url.scheme() != "http") || url.host().isEmpty())
        return Error{
            code::noModel,
            tr("OPENAI_BASE_URL is not a web address; set it to one such as http://127.0.0.1:11434/v1.")};
    QUrl trimmed = url;
    trimmed.setPath(url.path().endsWith(u'/') ? url.path().chopped(1) : url.path());
    return trimmed;
}

void Client::withKeyFor(const QUrl &url, const std::function<void(Result<QString>)> &reply)
{
    if (!m_settings.modelKey.isEmpty() || !m_hasStoredKey) {
        reply(checked(m_settings.modelKey));
        return;
    }
    m_secrets.read(secretName, [url, reply](const Result<std::optional<QString>> &secret) {
        if (!secret) {
            reply(secret.error());
            return;
        }
        const QJsonDocument stored = QJsonDocument::fromJson(secret->value_or(QString()).toUtf8());
        if (stored["url"] == url.toString())
            reply(stored["key"].toString());
        else
            reply(Error{code::noModel,
                        tr("The stored key is for another address, so it was not sent. Enter the key "
                           "for this one, or remove the stored one.")});
    });
}

void Client::count(const Usage &usage)
{
    warnIfFailed(m_database.run(
        "INSERT INTO model_usage VALUES (?, ?, ?, ?) ON CONFLICT (model) DO UPDATE SET requests = requests + "
        "excluded.requests, tokens_in = tokens_in + excluded.tokens_in, tokens_out = tokens_out + "
        "excluded.tokens_out",
        {usage.model, usage.requests, usage.tokensIn, usage.tokensOut}));
}

} // namespace cr::llm
