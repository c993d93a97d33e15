#include "sources/cursor/hooks/Turns.h"

#include <QCryptographicHash>

#include <algorithm>

namespace cr::cursor {

QString signatureOf(const ChatEntry &message)
{
    QString words = message.text;
    if (message.kind == ChatEntry::Kind::Tool) {
        words = message.action + u' ';
        // One record has a file's whole path, and another has it from the project's folder.
        if (message.action == tool_action::shell)
            words += message.details;
        else if (message.action == tool_action::edit || message.action == tool_action::remove)
            words += QString(message.details).replace(u'\\', u'/').section(u'/', -1);
    }
    const QByteArray hash = QCryptographicHash::hash(words.simplified().toUtf8(), QCryptographicHash::Sha256);
    return QString::fromLatin1(hash.left(6).toHex());
}

QString numberedId(const QString &signature, int earlierCount)
{
    return signature + u'-' + QString::number(earlierCount);
}

ChatEntry &Turn::addStep(ChatEntry step)
{
    const QString signature = signatureOf(step);
    step.id = numberedId(signature, stepCounts[signature]++);
    return steps.emplace_back(std::move(step));
}

bool Turn::hasTools() const
{
    return std::ranges::find(steps, ChatEntry::Kind::Tool, &ChatEntry::kind) != steps.end();
}

void TurnList::append(const QList<ChatEntry> &messages)
{
    for (const ChatEntry &message : messages) {
        if (message.kind == ChatEntry::Kind::Human) {
            const QString signature = signatureOf(message);
            m_turns.append({numberedId(signature, m_promptCounts[signature]++), message});
        } else {
            if (m_turns.isEmpty())
                m_turns.append({"first"});
            m_turns.last().addStep(message);
        }
        m_indexes.insert(m_turns.last().id, m_turns.size() - 1);
    }
}

const Turn *TurnList::find(const QString &turnId) const
{
    const auto index = m_indexes.constFind(turnId);
    return index == m_indexes.cend() ? nullptr : &m_turns[*index];
}

} // namespace cr::cursor
