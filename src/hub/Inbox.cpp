#include "hub/Inbox.h"

#include "base/Random.h"

#include <QMessageAuthenticationCode>

#include <algorithm>

namespace cr {

Inbox::Inbox(QByteArray handleKey, Clock clock) : m_handleKey(std::move(handleKey)), m_clock(std::move(clock))
{
}

Request Inbox::assignHandles(Request request) const
{
    request.id = digest({request.chatId, request.key, QString::number(static_cast<int>(request.kind))});
    for (Action &action : request.actions)
        action.handle = digest({request.id, request.description, request.command,
                                request.draft + request.diff + request.output, action.label, action.role,
                                QString::number(static_cast<int>(action.type))});
    return request;
}

void Inbox::post(RequestOwner *owner, const QString &chatId, const QList<Request> &requests)
{
    QStringList postedIds;
    bool anyChanged = false;
    bool anyRaised = false;
    for (const Request &posted : requests) {
        Request request = assignHandles(posted);
        postedIds.append(request.id);
        const auto known = std::ranges::find_if(
            m_items, [&request](const Item &item) { return item.request.id == request.id; });
        request.since = known == m_items.end() ? m_clock() : known->request.since;
        if (known == m_items.end()) {
            m_items.append({owner, request});
            assess(m_items.last());
            anyChanged = true;
            anyRaised = anyRaised || request.kind != Request::Kind::Control;
        } else if (known->posted != request) {
            // A command that is still being written changes often, and offers only Skip all the while.
            anyRaised =
                anyRaised || (request.isApproval() &&
                              std::ranges::count(request.actions, Action::Type::Approve, &Action::type) > 0);
            known->posted = request;
            assess(*known);
            anyChanged = true;
        }
    }
    const qsizetype withdrawn = m_items.removeIf([&](const Item &item) {
        return item.owner == owner && item.request.chatId == chatId && !postedIds.contains(item.request.id);
    });

    if (anyChanged || withdrawn > 0)
        emit changed();
    if (anyRaised)
        emit requestRaised();
}

void Inbox::setAssessor(Assessor *assessor)
{
    m_assessor = assessor;
    bool anyChanged = false;
    bool anyRaised = false;
    for (Item &item : m_items) {
        const Item before = item;
        assess(item);
        anyChanged =
            anyChanged || item.request != before.request || item.isAutoAnswered != before.isAutoAnswered;
        anyRaised = anyRaised || (before.isAutoAnswered && !item.isAutoAnswered);
    }
    if (anyChanged)
        emit changed();
    if (anyRaised)
        emit requestRaised();
}

void Inbox::assess(Item &item) const
{
    item.request = item.posted;
    item.isAutoAnswered = false;
    const bool hasCommand = !item.posted.command.isEmpty() && (item.posted.kind == Request::Kind::Command ||
                                                               item.posted.kind == Request::Kind::Attention);
    if (!m_assessor || (!hasCommand && item.posted.diff.isEmpty()))
        return;
    const Assessment assessment = m_assessor->assess(item.posted);
    item.isAutoAnswered = assessment.isAutoAnswered;
    item.request.risk = assessment.risk;
    if (assessment.extraAction)
        item.request.actions.append(*assessment.extraAction);
    if (item.request.isBlocked())
        item.request.actions.removeIf(
            [](const Action &action) { return action.type != Action::Type::Reject; });
    item.request = assignHandles(item.request);
}

QList<Request> Inbox::requests() const
{
    QList<Request> requests;
    for (const Item &item : m_items) {
        if (item.request.kind != Request::Kind::Control && !item.isAutoAnswered)
            requests.append(item.request);
    }
    return requests;
}

bool Inbox::contains(const QString &requestId) const
{
    return std::ranges::any_of(m_items,
                               [&requestId](const Item &item) { return item.request.id == requestId; });
}

std::optional<Inbox::Target> Inbox::find(const QString &handle) const
{
    for (const Item &item : m_items) {
        for (const Action &action : item.posted.actions) {
            if (action.handle == handle)
                return Target{item.owner, item.request, action, !item.request.actions.contains(action)};
        }
        for (const Action &action : item.request.actions) {
            if (action.handle == handle)
                return Target{m_assessor, item.request, action};
        }
    }
    return std::nullopt;
}

QString Inbox::digest(const QStringList &parts) const
{
    constexpr qsizetype digestBytes = 18; // 24 characters
    QMessageAuthenticationCode mac(QCryptographicHash::Sha256, m_handleKey);
    for (const QString &part : parts) {
        // The length keeps ("ab", "c") apart from ("a", "bc").
        mac.addData(QByteArray::number(part.size()) + ':');
        mac.addData(reinterpret_cast<const char *>(part.utf16()), part.size() * 2);
    }
    return toBase64Url(mac.result().left(digestBytes));
}

} // namespace cr
