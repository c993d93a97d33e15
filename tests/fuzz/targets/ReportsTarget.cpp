#include "fuzz/targets/Targets.h"
#include "hub/Hub.h"
#include "sources/cursor/state/ChatSet.h"
#include "sources/cursor/state/WindowSnapshot.h"

#include <QJsonDocument>

#include <algorithm>

namespace cr::fuzz {
namespace {

QString brokenBy(const cursor::Snapshot &snapshot)
{
    QSet<QString> ids;
    for (const ElementPtr &element : snapshot.messages)
        ids.insert(element->id);
    if (ids.size() != snapshot.messages.size())
        return "Two messages have one id, which deltas cannot tell apart.";
    const bool waits = std::ranges::any_of(snapshot.requests, &Request::isApproval);
    return waits && snapshot.chat.status != AgentStatus::WaitingApproval
               ? QString("A chat with a request is not shown as waiting.")
               : QString();
}

} // namespace

/// One report of the page script on each line, all from one window.
QString tryReports(const QByteArray &input)
{
    cursor::ChatSet chats;
    for (const QByteArray &line : input.split('\n')) {
        chats.apply(cursor::PageReport::fromJson(QJsonDocument::fromJson(line).object()));
        for (const QString &id : chats.ids()) {
            QString broken = brokenBy(cursor::snapshotOf(id, *chats.find(id), {}, emptyHub().inbox, {}));
            if (!broken.isEmpty())
                return broken;
        }
    }
    return {};
}

} // namespace cr::fuzz
