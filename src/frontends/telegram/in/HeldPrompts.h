#pragma once

#include "frontends/telegram/api/Update.h"

#include <algorithm>

namespace cr::telegram {

/// Prompts that were written before a chat was chosen. Their updates stay unfinished, so after a restart they
/// come here again.
class HeldPrompts
{
public:
    void hold(const Update &update) { m_updates.append(update); }

    /// Oldest first.
    QList<Update> takeAll(qint64 privateChat)
    {
        const auto taken = std::stable_partition(m_updates.begin(), m_updates.end(), [=](const Update &one) {
            return one.at.chat != privateChat;
        });
        QList<Update> updates(taken, m_updates.end());
        m_updates.erase(taken, m_updates.end());
        return updates;
    }

    /// False if it is not held.
    bool discard(qint64 updateId)
    {
        return m_updates.removeIf([updateId](const Update &one) { return one.id == updateId; }) > 0;
    }

    /// Its writer has just shown that it is still wanted.
    void renew(qint64 updateId, const QDateTime &now)
    {
        if (const auto held = std::ranges::find(m_updates, updateId, &Update::id); held != m_updates.end())
            held->writtenAt = now;
    }

private:
    QList<Update> m_updates;
};

} // namespace cr::telegram
