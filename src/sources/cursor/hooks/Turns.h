#pragma once

#include "sources/cursor/disk/ChatEntry.h"

#include <QHash>

// Transcripts and hooks give messages no ids. So an id is made from a message's words, and the number of
// earlier ones with the same words. It is then the same in every record, and after a restart.
namespace cr::cursor {

/// The same for two records of one message.
QString signatureOf(const ChatEntry &message);
QString numberedId(const QString &signature, int earlierCount);

/// A prompt and what followed it. The ids of its steps are unique only within it.
struct Turn {
    QString id;
    std::optional<ChatEntry> prompt; ///< A record may begin in the middle of a turn.
    QList<ChatEntry> steps;
    QHash<QString, int> stepCounts; ///< By signature.

    /// Gives the step its id.
    ChatEntry &addStep(ChatEntry step);
    bool hasTools() const;
};

class TurnList
{
public:
    void append(const QList<ChatEntry> &messages);

    const QList<Turn> &turns() const { return m_turns; }
    const Turn *find(const QString &turnId) const;
    int countOf(const ChatEntry &prompt) const { return m_promptCounts.value(signatureOf(prompt)); }

private:
    QList<Turn> m_turns;
    QHash<QString, qsizetype> m_indexes;
    QHash<QString, int> m_promptCounts;
};

} // namespace cr::cursor
