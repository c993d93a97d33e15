#include "sources/cursor/AutoReveal.h"

#include "base/Random.h"
#include "hub/Hub.h"
#include "platform/UserIdle.h"
#include "sources/cursor/state/WindowSnapshot.h"

#include <QSet>

using namespace std::chrono_literals;

namespace cr::cursor {

AutoReveal::AutoReveal(Hub &hub, std::function<Duration()> untouchedFor)
    : m_hub(hub), m_untouchedFor(std::move(untouchedFor))
{
    connect(&m_timer, &QTimer::timeout, this, &AutoReveal::revealWhatWaits);
    connect(&hub.roster, &Roster::overviewChanged, this, &AutoReveal::noteSwitches);
    connect(&hub.inbox, &Inbox::changed, this, [this] {
        m_tried.removeIf([this](QHash<QString, QDeadlineTimer>::iterator tried) {
            return !m_hub.inbox.contains(tried.key());
        });
    });
}

void AutoReveal::setDelay(Duration after)
{
    m_after = after;
    if (after > 0ms)
        m_timer.start(1s);
    else
        m_timer.stop();
}

/// Someone who switches chats from a phone is using that window as much as someone at the desk.
void AutoReveal::noteSwitches()
{
    for (const Window &window : m_hub.roster.windows()) {
        if (window.activeChatId.isEmpty())
            continue;
        WindowUse &use = m_windows[window.id];
        const QString before = std::exchange(use.activeChatId, window.activeChatId);
        if (!before.isEmpty() && before != window.activeChatId &&
            std::exchange(use.revealedChatId, {}) != window.activeChatId)
            use.leftAloneUntil = QDeadlineTimer(m_after);
    }
}

void AutoReveal::revealWhatWaits()
{
    m_windows.removeIf(
        [this](QHash<QString, WindowUse>::iterator use) { return !m_hub.roster.window(use.key()); });
    m_tried.removeIf([](QHash<QString, QDeadlineTimer>::iterator tried) { return tried->hasExpired(); });
    const QList<Request> requests = m_hub.inbox.requests();
    if (requests.isEmpty() || m_untouchedFor() < m_after || userIdleTime().value_or(m_after) < m_after)
        return;

    const auto windowOf = [this](const Request &request) {
        const Chat *chat = m_hub.roster.chat(request.chatId);
        return chat ? chat->windowId : QString();
    };
    // A request that is on screen stays there until it is answered.
    QSet<QString> occupied;
    for (const Request &request : requests) {
        if (request.isApproval() || request.kind == Request::Kind::Question ||
            !m_windows.value(windowOf(request)).leftAloneUntil.hasExpired())
            occupied.insert(windowOf(request));
    }
    for (const Request &request : requests) {
        if (request.key != request_key::offScreen || occupied.contains(windowOf(request)) ||
            m_tried.contains(request.id))
            continue;
        occupied.insert(windowOf(request));
        if (WindowUse &use = m_windows[windowOf(request)]; use.activeChatId != request.chatId)
            use.revealedChatId = request.chatId;
        m_tried.insert(request.id, QDeadlineTimer(30s));
        m_hub.outbox.submit(
            {"reveal-" + randomToken(12), "Automatic", request.chatId, Operation{Operation::Kind::Reveal}});
    }
}

} // namespace cr::cursor
