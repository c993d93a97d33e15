#include "services/alerts/FinishWatch.h"

#include "hub/Roster.h"

#include <QTimer>

namespace cr {

FinishWatch::FinishWatch(const Roster &roster, std::chrono::milliseconds rest)
    : m_roster(roster), m_rest(rest)
{
    connect(&roster, &Roster::chatChanged, this, &FinishWatch::follow);
    for (const Chat &chat : roster.chats())
        follow(chat.id);
}

void FinishWatch::follow(const QString &chatId)
{
    const Chat *chat = m_roster.chat(chatId);
    if (!chat || chat->id != chatId || chat->status == AgentStatus::Failed) {
        m_turns.remove(chatId);
        return;
    }
    const Window *window = m_roster.window(chat->windowId);
    const bool isOutOfSight =
        chat->health.state == Health::State::Stale && window && window->health.state == Health::State::Ok;
    if (isWorking(chat->status) || chat->status == AgentStatus::WaitingApproval) {
        m_turns[chatId] = {.worksOutOfSight = isOutOfSight && isWorking(chat->status)};
        return;
    }

    const auto turn = m_turns.find(chatId);
    if (turn == m_turns.end())
        return;
    if (chat->status != AgentStatus::Idle && !(isOutOfSight && turn->worksOutOfSight)) {
        *turn = {};
    } else if (turn->rest == 0) {
        turn->rest = ++m_rests;
        QTimer::singleShot(m_rest, this, [this, chatId, rest = turn->rest] {
            if (m_turns.value(chatId).rest != rest)
                return;
            m_turns.remove(chatId);
            emit finished(chatId, m_roster.chat(chatId)->status == AgentStatus::Idle);
        });
    }
}

} // namespace cr
