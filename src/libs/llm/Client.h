#pragma once

#include "libs/llm/Endpoint.h"

#include <QObject>
#include <QUrl>

namespace cr {
class Database;
class Secrets;
struct Settings;
} // namespace cr

namespace cr::llm {

struct Usage {
    QString model;
    qint64 requests = 0;
    qint64 tokensIn = 0;
    qint64 tokensOut = 0;
};

/// The one way to a model, over OpenAI's chat completions and embeddings.
class Client : public QObject
{
    Q_OBJECT

public:
    Client(const Settings &settings, Secrets &secrets, Database &database);

    /// Whether there is a key, or a server that may need none.
    bool isConfigured() const { return canReach(endpointFor(m_settings, Tier::Execution)); }
    bool canReach(const Endpoint &endpoint) const;
    static Error lacksModel();

    /// Calls back once, perhaps before it returns. Deleting `owner` cancels it, with no call.
    void ask(QObject *owner, CompletionRequest question, const Answered &answered);
    /// These call back in the same way.
    void converse(QObject *owner, const Endpoint &endpoint, const Turn &turn,
                  const std::function<void(Result<Message>)> &reply);
    void embed(QObject *owner, const Endpoint &endpoint, const QStringList &texts,
               const std::function<void(Result<Vectors>)> &reply);

    bool hasStoredKey() const { return m_hasStoredKey; }
    /// It will go to the present address and no other. An empty one removes it.
    void storeKey(const QString &pasted, const std::function<void(Result<>)> &reply);

    QList<Usage> usage() const;
    /// Why the last question failed; empty if it did not.
    const QString &problem() const { return m_problem; }

signals:
    void changed();

private:
    void post(QObject *owner, const Endpoint &endpoint, const QString &path, QJsonObject body,
              const Turn &turn, const std::function<void(const Result<QJsonObject> &)> &reply);
    void withKeyFor(const QUrl &url, const QString &given, const std::function<void(Result<QString>)> &reply);
    void count(const Usage &usage);

    const Settings &m_settings;
    Secrets &m_secrets;
    Database &m_database;
    bool m_hasStoredKey;
    QString m_problem;
};

} // namespace cr::llm
