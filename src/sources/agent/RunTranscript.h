#pragma once

#include "ports/BuiltInAgent.h"
#include "ports/ChatSource.h"

#include <QHash>

namespace cr::agent {

/// A run's events as a chat's messages. Live and reopened runs are both built this way.
class RunTranscript
{
public:
    void apply(const RunEvent &event);
    /// Ends a task whose process died, if one is open.
    void interrupt();

    /// With the text that is being streamed, and `waiting` in the place of its call.
    Messages messages(const std::optional<Request> &waiting) const;
    Result<PlanText> plan(const QString &elementId) const;

    const QString &title() const { return m_title; }
    const QString &lastLine() const { return m_lastLine; }
    bool isStreaming() const { return !m_streamed.isEmpty(); }
    bool isCalling() const { return m_openCall >= 0; }

private:
    void add(decltype(Element::content) content);
    void addCard(Plan card, const QString &markdown);
    void addVerdict(const QJsonObject &verdict);
    void endCall(const QJsonObject &result, ToolCall::Outcome outcome);
    void endTask(const QString &status, const QString &summary);
    QString nextId() const { return "m" + QString::number(m_messages.size()); }

    Messages m_messages;
    QString m_streamed;
    qsizetype m_openCall = -1;
    QHash<QString, QString> m_cardTexts; ///< By element.
    QString m_title;
    QString m_lastLine;
    bool m_isCallRefused = false;
    bool m_isOpen = false;
};

CodeBlock diffBlockOf(const QString &diff);

} // namespace cr::agent
