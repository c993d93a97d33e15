#pragma once

#include "libs/llm/Question.h"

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

/// The one way to a model, over OpenAI's chat completions.
class Client : public QObject
{
    Q_OBJECT

public:
    Client(const Settings &settings, Secrets &secrets, Database &database);

    /// Whether there is a key, or a server that may need none.
    bool isConfigured() const;
    QString modelFor(Tier tier) const;

    /// Calls back once, perhaps before it returns. Deleting `owner` cancels it, with no call.
    void ask(QObject *owner, Question question, const Answered &answered);

    bool hasStoredKey() const { return m_hasStoredKey; }
    /// It will go to the present address and no other. An empty one removes it.
    void storeKey(const QString &pasted, const std::function<void(Result<>)> &reply);

    QList<Usage> usage() const;
    /// Why the last question failed; empty if it did not.
    const QString &problem() const { return m_problem; }

signals:
    void changed();

private:
    Result<QUrl> address() const;
    void withKeyFor(const QUrl &url, const std::function<void(Result<QString>)> &reply);
    void count(const Usage &usage);

    const Settings &m_settings;
    Secrets &m_secrets;
    Database &m_database;
    bool m_hasStoredKey;
    QString m_problem;
};

} // namespace cr::llm
