#include "services/alerts/NeedWatch.h"

#include "base/Random.h"
#include "hub/Hub.h"
#include "services/alerts/Alert.h"

#include <algorithm>

namespace cr {

NeedWatch::NeedWatch(const Hub &hub, AlertTiming timing) : m_hub(hub), m_timing(std::move(timing))
{
    m_review.setSingleShot(true);
    m_review.setInterval(m_timing.gather);
    connect(&m_review, &QTimer::timeout, this, &NeedWatch::review);
    const auto reviewSoon = [this] {
        if (!m_review.isActive())
            m_review.start();
    };
    connect(&hub.inbox, &Inbox::changed, this, reviewSoon);
    connect(&hub.roster, &Roster::overviewChanged, this, reviewSoon);
    connect(&hub.outbox, &Outbox::answered, this, [this](const Event &event) {
        for (Need &need : m_needs)
            need.isAnswered =
                need.isAnswered || (need.request.id == event.requestId && event.kind != "press");
    });
    reviewSoon();
}

bool NeedWatch::Need::goesOnAs(const Request &next, const Roster &roster) const
{
    if (isListed || !hasBegun || isAnswered || request.chatId != next.chatId)
        return false;
    if (isStandIn(request, roster))
        return shownId.isEmpty() || shownId == next.id;
    return isStandIn(next, roster) && request.kind != Request::Kind::Failure;
}

void NeedWatch::restore(const QString &needId, const Request &request)
{
    m_needs.append({.id = needId, .request = request, .hasBegun = true});
}

Request NeedWatch::lastRequestOf(const QString &needId) const
{
    const auto need = std::ranges::find(m_needs, needId, &Need::id);
    return need == m_needs.end() ? Request() : need->request;
}

std::optional<Request> NeedWatch::requestOf(const QString &needId) const
{
    const QList<Request> requests = m_hub.inbox.requests();
    const auto listed = std::ranges::find(requests, lastRequestOf(needId).id, &Request::id);
    return listed == requests.end() ? std::nullopt : std::optional(*listed);
}

void NeedWatch::review()
{
    match(m_hub.inbox.requests());
    QStringList begunIds;
    QStringList endedIds;
    for (Need &need : m_needs) {
        if (need.hasBegun && hasEnded(need))
            endedIds.append(need.id);
        if (!need.hasBegun && need.isListed &&
            (isReadyToTell(need.request, m_hub.roster) || need.shapeless.hasExpired())) {
            need.hasBegun = true;
            begunIds.append(need.id);
        }
    }
    m_needs.removeIf(
        [&](const Need &need) { return need.hasBegun ? endedIds.contains(need.id) : !need.isListed; });
    if (std::ranges::any_of(m_needs, [](const Need &need) { return !need.hasBegun || need.absence; }))
        m_review.start();

    for (const QString &needId : std::as_const(endedIds))
        emit ended(needId);
    if (!begunIds.isEmpty())
        emit began(begunIds);
}

void NeedWatch::match(const QList<Request> &requests)
{
    QList<Request> unmatched = requests;
    for (Need &need : m_needs) {
        const auto listed = std::ranges::find(unmatched, need.request.id, &Request::id);
        need.isListed = listed != unmatched.end();
        if (need.isListed)
            need.request = unmatched.takeAt(listed - unmatched.begin());
    }
    for (const Request &request : std::as_const(unmatched)) {
        const auto known = std::ranges::find_if(
            m_needs, [&](const Need &need) { return need.goesOnAs(request, m_hub.roster); });
        if (known != m_needs.end()) {
            known->shownId = request.kind == Request::Kind::Attention ? known->request.id : QString();
            known->request = request;
            known->isListed = true;
        } else {
            // A chat's attention item always has the same id, which an earlier need may still bear.
            const bool isIdTaken = std::ranges::count(m_needs, request.id, &Need::id) > 0;
            m_needs.append({isIdTaken ? randomToken(12) : request.id, request, false, true,
                            QDeadlineTimer(m_timing.takeShape - m_timing.gather)});
        }
    }
}

bool NeedWatch::hasEnded(Need &need) const
{
    // In a window, a failure is listed only while its chat is on screen.
    const Chat *chat = m_hub.roster.chat(need.request.chatId);
    const bool isFailureOutOfSight = need.request.kind == Request::Kind::Failure && chat &&
                                     chat->can(Ability::Reveal) &&
                                     chat->health.state == Health::State::Stale && !isWorking(chat->status);
    if (need.isListed || isFailureOutOfSight || m_hub.roster.isOutOfReach(need.request.chatId))
        need.absence.reset();
    else if (!need.absence)
        need.absence = QDeadlineTimer(m_timing.redraw);
    return need.absence && need.absence->hasExpired();
}

} // namespace cr
