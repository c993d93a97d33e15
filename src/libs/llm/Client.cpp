#include "libs/llm/Client.h"

#include "base/Logging.h"
#include "libs/llm/Exchange.h"
#include "platform/ExtraCaCertificates.h"
#include "settings/Settings.h"
#include "storage/Database.h"
#include "storage/Secrets.h"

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

Result<Vectors> vectorsIn(const QJsonObject &answer, qsizetype count)
{
    Vectors vectors(count);
    for (const QJsonValue item : answer["data"].toArray()) {
        const qint64 index = item["index"].toInteger(-1);
        for (const QJsonValue number :
             index >= 0 && index < count ? item["embedding"].toArray() : QJsonArray())
            vectors[index].append(static_cast<float>(number.toDouble()));
    }
    if (vectors.contains(QList<float>()))
        return Error{code::modelFailed,
                     Client::tr("The server left out an embedding. Check OPENAI_EMBED_MODEL.")};
    return vectors;
}

} // namespace

Client::Client(const Settings &settings, Secrets &secrets, Database &database)
    : m_settings(settings), m_secrets(secrets), m_database(database),
      m_hasStoredKey(secrets.names().contains(QString(secretName)))
{
}

bool Client::canReach(const Endpoint &endpoint) const
{
    return m_hasStoredKey || !endpoint.key.isEmpty() || !endpoint.url.isEmpty();
}

Error Client::lacksModel()
{
    return {code::noModel,
            tr("That needs a model. Set one up in the settings window, or set OPENAI_API_KEY.")};
}

void Client::ask(QObject *owner, CompletionRequest question, const Answered &answered)
{
    converse(owner, endpointFor(m_settings, question.tier),
             {.messages = {{"system", question.instructions}, {"user", question.text}},
              .onText = std::move(question.onText)},
             [answered](const Result<Message> &answer) {
                 answered(answer ? Result<QString>(answer->text) : answer.error());
             });
}

void Client::converse(QObject *owner, const Endpoint &endpoint, const Turn &turn,
                      const std::function<void(Result<Message>)> &reply)
{
    QJsonArray messages;
    for (const Message &message : turn.messages)
        messages.append(toJson(message));
    QJsonObject body{
        {"messages", messages}, {"stream", true}, {"stream_options", QJsonObject{{"include_usage", true}}}};
    if (!turn.tools.isEmpty())
        body.insert("tools", turn.tools);
    if (turn.temperature)
        body.insert("temperature", *turn.temperature);
    post(owner, endpoint, "/chat/completions", body, turn, [reply](const Result<QJsonObject> &answer) {
        reply(answer ? Result<Message>(messageFrom(*answer)) : answer.error());
    });
}

void Client::embed(QObject *owner, const Endpoint &endpoint, const QStringList &texts,
                   const std::function<void(Result<Vectors>)> &reply)
{
    post(owner, endpoint, "/embeddings", {{"input", QJsonArray::fromStringList(texts)}}, {},
         [reply, count = texts.size()](const Result<QJsonObject> &answer) {
             reply(answer ? vectorsIn(*answer, count) : answer.error());
         });
}

void Client::post(QObject *owner, const Endpoint &endpoint, const QString &path, QJsonObject body,
                  const Turn &turn, const std::function<void(const Result<QJsonObject> &)> &reply)
{
    const Result<QUrl> url = canReach(endpoint) ? endpoint.address() : lacksModel();
    if (!url) {
        reply(url.error());
        return;
    }
    QUrl target = *url;
    target.setPath(url->path() + path);
    QNetworkRequest request(target);
    request.setTransferTimeout(static_cast<int>(std::chrono::milliseconds(m_settings.modelTimeout).count()));
    trustExtraCaCertificates(request, m_settings.extraAuthoritiesPath);

    body.insert("model", endpoint.model);
    auto *exchange = new Exchange(request, body, turn, owner);
    connect(exchange, &Exchange::used, this,
            [this, model = endpoint.model](qint64 tokensIn, qint64 tokensOut) {
                count({model, 1, tokensIn, tokensOut});
            });
    connect(exchange, &Exchange::ended, this, [this, reply](const Result<QJsonObject> &answer) {
        m_problem = answer ? QString() : answer.error().message;
        emit changed();
        reply(answer);
    });
    withKeyFor(*url, endpoint.key, [exchange = QPointer(exchange)](const Result<QString> &key) {
        if (exchange && key)
            exchange->start(*key);
        else if (exchange)
            exchange->end(key.error());
    });
}

void Client::storeKey(const QString &pasted, const std::function<void(Result<>)> &reply)
{
    const Result<QUrl> url = endpointFor(m_settings, Tier::Execution).address();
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

void Client::withKeyFor(const QUrl &url, const QString &given,
                        const std::function<void(Result<QString>)> &reply)
{
    if (!given.isEmpty() || !m_hasStoredKey) {
        reply(checked(given));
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
