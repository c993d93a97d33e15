#pragma once

#include "libs/llm/CompletionRequest.h"

#include <QJsonObject>
#include <QMap>

namespace cr::llm {

/// Reads a chat completion: as server-sent events in pieces of any size, or as one JSON body.
class AnswerStream
{
public:
    /// The text that these bytes complete.
    QString feed(const QByteArray &bytes);
    QString takeWhole(const QJsonObject &body);

    const QString &text() const { return m_text; }
    QList<ToolRequest> calls() const { return m_calls.values(); }
    /// Empty until the model has ended its answer, so a stream without one was cut.
    const QString &finishReason() const { return m_finishReason; }
    /// What the server said instead of an answer.
    const QString &problem() const { return m_problem; }
    qint64 tokensIn() const { return m_usage["prompt_tokens"].toInteger(); }
    qint64 tokensOut() const { return m_usage["completion_tokens"].toInteger(); }

private:
    QString takeEvent(const QByteArray &data);
    QString take(const QJsonObject &json, const QString &field);
    void takeCall(const QJsonValue &piece);

    QByteArray m_unread;
    QByteArray m_data;
    QString m_text;
    QMap<int, ToolRequest> m_calls; ///< By index.
    QString m_finishReason;
    QString m_problem;
    QJsonObject m_usage;
};

} // namespace cr::llm
