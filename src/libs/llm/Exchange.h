#pragma once

#include "libs/llm/AnswerStream.h"
#include "libs/llm/Question.h"

#include <QNetworkAccessManager>
#include <QNetworkRequest>

namespace cr::llm {

/// One question to a server, with its retries. It deletes itself when it ends; deleting it earlier cancels
/// it.
class Exchange : public QObject
{
    Q_OBJECT

public:
    Exchange(const QNetworkRequest &request, QString model, Question question, QObject *parent);
    ~Exchange() override;
    Q_DISABLE_COPY_MOVE(Exchange)

    /// `key` may be empty.
    void start(const QString &key);
    void end(const Result<QString> &answer);

signals:
    void used(qint64 tokensIn, qint64 tokensOut);
    void ended(const cr::Result<QString> &answer);

private:
    void attempt();
    void read();
    void pass(const QString &more) const;
    void conclude();
    Error failureOf(int status) const;

    QNetworkRequest m_request;
    QString m_model;
    Question m_question;
    QString m_key;
    QNetworkAccessManager m_network;
    QNetworkReply *m_reply = nullptr;
    AnswerStream m_stream;
    QByteArray m_body;
    qint64 m_received = 0;
    int m_attempts = 0;
    bool m_streams = true;
};

} // namespace cr::llm
