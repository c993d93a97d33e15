#include "libs/llm/AnswerStream.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace cr::llm {

QString AnswerStream::feed(const QByteArray &bytes)
{
    QByteArrayList lines = (m_unread + bytes).split('\n');
    m_unread = lines.takeLast();
    QString added;
    for (const QByteArray &line : std::as_const(lines)) {
        if (line.startsWith("data:"))
            m_data += line.mid(5);
        else if (line.trimmed().isEmpty())
            added += takeEvent(std::exchange(m_data, {}).trimmed());
    }
    return added;
}

QString AnswerStream::takeWhole(const QJsonObject &body)
{
    return take(body, "message");
}

QString AnswerStream::takeEvent(const QByteArray &data)
{
    if (data.isEmpty() || data == "[DONE]")
        return {};
    const QJsonDocument json = QJsonDocument::fromJson(data);
    if (!json.isObject())
        m_problem = "a part of its answer is not JSON";
    return take(json.object(), "delta");
}

QString AnswerStream::take(const QJsonObject &json, const QString &field)
{
    m_problem = json["error"]["message"].toString(json["error"].toString(m_problem));
    if (json["usage"].isObject())
        m_usage = json["usage"].toObject();
    const QJsonValue choice = json["choices"][0];
    m_finishReason = choice["finish_reason"].toString(m_finishReason);
    QString added = choice[field]["content"].toString();
    m_text += added;
    for (const QJsonValue piece : choice[field]["tool_calls"].toArray())
        takeCall(piece);
    return added;
}

void AnswerStream::takeCall(const QJsonValue &piece)
{
    // Without an index, as in a whole answer, a name begins the next call.
    const QString name = piece["function"]["name"].toString();
    const int last = m_calls.isEmpty() ? -1 : m_calls.lastKey();
    ToolRequest &call = m_calls[piece["index"].toInt(name.isEmpty() ? last : last + 1)];
    if (call.id.isEmpty())
        call.id = piece["id"].toString();
    if (call.name.isEmpty())
        call.name = name;
    call.arguments += piece["function"]["arguments"].toString();
}

} // namespace cr::llm
