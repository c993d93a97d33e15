#pragma once

#include "libs/llm/AnswerStream.h"
#include "libs/llm/CompletionRequest.h"

#include <QNetworkAccessManager>
#include <QNetworkRequest>

namespace cr::llm {

/// One question to a server, with its retries. It deletes itself when it ends; deleting it earlier cancels
/// it.
class Exchange : public QObject
{
    Q_OBJECT

public:
    /// `body` is streamed if it says so. Of `turn`, the messages and tools are not used.
    Exchange(const QNetworkRequest &request, QJsonObject body, Turn turn, QObject *parent);
    ~Exchange() override;
    Q_DISABLE_COPY_MOVE(Exchange)

    /// `key` may be empty.
    void start(const QString &key);
    void end(const Result<QJsonObject> &answer);

signals:
    void used(qint64 tokensIn, qint64 tokensOut);
    /// With a chat's message, or the whole body of another kind of answer.
    void ended(const cr::Result<QJsonObject> &answer);

private:
    void attempt();
    void read();
    void pass(const QString &more) const;
    void conclude();
    bool prepareRetry(int status);
    Error failureOf(int status) const;

    QNetworkRequest m_request;
    QJsonObject m_sent;
    Turn m_turn;
    QString m_key;
    QNetworkAccessManager m_network;
    QNetworkReply *m_reply = nullptr;
    AnswerStream m_stream;
    QByteArray m_body;
    qint64 m_received = 0;
    int m_attempts = 0;
};

} // namespace cr::llm
