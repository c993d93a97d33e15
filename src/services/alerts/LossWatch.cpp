#include "services/alerts/LossWatch.h"

#include "hub/Roster.h"

#include <algorithm>

namespace cr {

LossWatch::LossWatch(const Roster &roster, std::chrono::milliseconds timeout) : m_roster(roster)
{
    m_timeout.setSingleShot(true);
    m_timeout.setInterval(timeout);
    m_timeout.setTimerType(Qt::PreciseTimer);
    connect(&m_timeout, &QTimer::timeout, this, &LossWatch::tell);
    // Deferred, since a source tells of a window and of its chats one after the other.
    m_review.setSingleShot(true);
    connect(&m_review, &QTimer::timeout, this, &LossWatch::review);
    connect(&roster, &Roster::overviewChanged, &m_review, qOverload<>(&QTimer::start));
}

void LossWatch::review()
{
    const bool isConnected = m_roster.defaultSource().isConnected();
    const bool isBack = !std::exchange(m_wasConnected, isConnected) && isConnected;
    for (const QString &chatId : m_missing.keys()) {
        // Once the user knows, a new Cursor ends the matter even if it does not show that chat.
        const bool isOver = m_missing[chatId].isTold && isBack;
        if (!isOver && !answers(m_missing[chatId]))
            continue;
        const Work work = m_missing.take(chatId);
        const auto sharesAlert = [&work](const Work &other) { return other.alert.id == work.alert.id; };
        if (work.isTold && std::none_of(m_missing.cbegin(), m_missing.cend(), sharesAlert))
            emit found(work.alert.id);
    }

    const QMap<QString, Work> before = std::exchange(m_working, {});
    for (const Chat &chat : m_roster.chats()) {
        if (!isWorking(chat.status) && chat.status != AgentStatus::WaitingApproval && !chat.isSilent)
            continue;
        const Work work{alertAbout(&chat, Alert::Kind::LostCursor, tr("Lost Cursor while it was working")),
                        chat.windowId};
        if (answers(work))
            m_working.insert(chat.id, work);
    }
    for (const Work &work : before) {
        if (m_working.contains(work.alert.chatId) || answers(work))
            continue;
        m_missing.insert(work.alert.chatId, work);
        m_timeout.start();
    }
}

void LossWatch::tell()
{
    QList<Alert> alerts;
    for (Work &work : m_missing) {
        if (std::exchange(work.isTold, true))
            continue;
        work.alert.id = alerts.value(0, work.alert).id;
        alerts.append(work.alert);
    }
    if (!alerts.isEmpty())
        emit lost(alerts);
}

bool LossWatch::answers(const Work &work) const
{
    const Chat *chat = m_roster.chat(work.alert.chatId);
    const QString &windowId = chat ? chat->windowId : work.windowId;
    if (windowId.isEmpty())
        return !m_roster.isOutOfReach(work.alert.chatId);
    const Window *window = m_roster.window(windowId);
    return window && window->health.state == Health::State::Ok;
}

} // namespace cr
