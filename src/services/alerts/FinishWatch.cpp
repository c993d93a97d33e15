#include "services/alerts/FinishWatch.h"

#include "hub/Roster.h"

#include <QTimer>

namespace cr {

FinishWatch::FinishWatch(const Roster &roster, std::chrono::milliseconds rest)
    : m_roster(roster), m_rest(rest)
{
    connect(&roster, &Roster::chatChanged, this, &FinishWatch::follow);
    connect(&roster, &Roster::turnEnded, this, [this](const TurnEnd &end) {
        // The chat has the first word.
        QTimer::singleShot(2 * m_rest, this, [this, end] { followReport(end); });
    });
    for (const Chat &chat : roster.chats())
        follow(chat.id);
}

void FinishWatch::followReport(const TurnEnd &end)
{
    const Chat *chat = m_roster.chat(end.chatId);
    const bool isRead =
        chat && chat->health.state == Health::State::Ok && chat->status != AgentStatus::Unknown;
    const bool isShown = end.hasFailed ? chat && chat->status == AgentStatus::Failed
                                       : isRead || !m_justFinished.take(end.chatId).hasExpired();
    if (isShown || (chat && isWorking(chat->status)))
        return;
    m_turns.remove(end.chatId);
    emit endedUnseen(end);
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
            m_justFinished.removeIf(
                [](QHash<QString, QDeadlineTimer>::iterator one) { return one->hasExpired(); });
            m_justFinished.insert(chatId, QDeadlineTimer(10 * m_rest));
            emit finished(chatId, m_roster.chat(chatId)->status == AgentStatus::Idle);
        });
    }
}

} // namespace cr
