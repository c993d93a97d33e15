#include "services/alerts/Alerts.h"

#include "hub/Hub.h"

namespace cr {
namespace {

constexpr std::chrono::milliseconds gatherFor{300};

QString reasonFor(Request::Kind kind)
{
    switch (kind) {
    case Request::Kind::Command:
        return Alerts::tr("Wants to run a command");
    case Request::Kind::Approval:
        return Alerts::tr("Asks for approval");
    case Request::Kind::Question:
        return Alerts::tr("Has a question");
    case Request::Kind::Failure:
        return Alerts::tr("Stopped with an error");
    case Request::Kind::Prompt:
        return Alerts::tr("A prompt needs your decision");
    default:
        return Alerts::tr("Needs you in Cursor");
    }
}

} // namespace

QString nameOfChat(const Chat *chat, const QString &separator)
{
    if (!chat)
        return Alerts::tr("A closed chat");
    const QString title = chat->title.isEmpty() ? Alerts::tr("Untitled chat") : chat->title;
    return chat->project.isEmpty() ? title : chat->project + separator + title;
}

Alerts::Alerts(const Hub &hub) : m_hub(hub)
{
    m_gather.setSingleShot(true);
    connect(&m_gather, &QTimer::timeout, this, &Alerts::raiseWhatIsNew);
    connect(&hub.inbox, &Inbox::changed, this, [this] {
        if (!m_gather.isActive())
            m_gather.start(gatherFor);
    });
}

Alert Alerts::describe(const Request &request) const
{
    return {request.chatId, nameOfChat(m_hub.roster.chat(request.chatId)), reasonFor(request.kind)};
}

void Alerts::raiseWhatIsNew()
{
    QSet<QString> presentIds;
    QList<Alert> alerts;
    for (const Request &request : m_hub.inbox.requests()) {
        presentIds.insert(request.id);
        if (!m_raisedIds.contains(request.id))
            alerts.append(describe(request));
    }
    // Requests leave the inbox while their window is out of reach, and are no news when they come back.
    m_raisedIds = m_hub.roster.isConnected() ? presentIds : presentIds + m_raisedIds;
    if (!alerts.isEmpty())
        emit raised(alerts);
}

} // namespace cr
