#include "sources/cursor/RouteMerger.h"

#include "base/Reversed.h"
#include "model/LastLine.h"

#include <QSet>

#include <algorithm>

namespace cr::cursor {
namespace {

/// Empty for an element that cannot be recognised in another route.
QString contentKeyOf(const Element &element)
{
    if (const auto *human = element.as<HumanMessage>())
        return "human " + human->text.simplified();
    if (const auto *answer = element.as<AssistantMessage>())
        return "assistant " + wordsOf(*answer).simplified();
    if (const auto *card = element.as<RunCommand>())
        return "tool " + card->command.simplified();
    const auto *call = element.as<ToolCall>();
    if (!call)
        return {};
    return "tool " +
           (call->filename.isEmpty() ? call->details.simplified() : call->filename.section(u'/', -1));
}

/// A card of Cursor's own is the debugger's to report wherever it can.
void addHookedRequests(Snapshot &merged, const Snapshot &heard, bool seesCards)
{
    const QList<Request> seen = merged.requests;
    const bool showsNeed =
        std::ranges::any_of(seen, [](const Request &one) { return one.kind != Request::Kind::Control; });
    for (const Request &request : heard.requests) {
        const bool isHeld = request.kind == Request::Kind::Command;
        if (isHeld) {
            // While its hook is held, only the hook can answer.
            merged.requests.removeIf([&](const Request &one) {
                return seen.contains(one) &&
                       (one.kind == Request::Kind::Attention || one.command == request.command);
            });
            merged.chat.status = AgentStatus::WaitingApproval;
        }
        if (isHeld || (!seesCards && !showsNeed))
            merged.requests.append(request);
    }
}

} // namespace

Snapshot RouteMerger::merge(const Snapshot *seen, bool isOnScreen, const Snapshot *heard)
{
    const bool hooksKnow = heard && heard->chat.health.state == Health::State::Ok;
    const bool isWindowGone = !seen || (hooksKnow && seen->chat.health.state == Health::State::Disconnected);
    const bool seesAll = seen && isOnScreen && seen->chat.health.state != Health::State::Unreadable;
    const bool showsHooked = isWindowGone || (hooksKnow && !seesAll && !heard->messages.isEmpty());

    Snapshot merged = isWindowGone ? *heard : *seen;
    if (!isWindowGone && showsHooked) {
        Chat &chat = merged.chat;
        if (chat.status != AgentStatus::WaitingApproval)
            chat.status = heard->chat.status;
        chat.health = heard->chat.health;
        chat.activity = heard->chat.activity;
        chat.error = heard->chat.error;
        chat.lastLine = heard->chat.lastLine;
        merged.messages = heard->messages;
    }
    if (!isWindowGone && heard) {
        if (merged.chat.folder.kind == Folder::Kind::Unknown)
            merged.chat.folder = heard->chat.folder;
        addHookedRequests(merged, *heard, !showsHooked);
    }

    if (std::exchange(m_showsHooked, showsHooked).value_or(showsHooked) != showsHooked) {
        m_aliases.clear();
        m_renamed.clear();
        m_unmatched = m_shown;
    }
    if (!m_unmatched.isEmpty() && !merged.messages.isEmpty())
        aliasToShown(merged.messages);
    if (!m_aliases.isEmpty())
        merged.messages = withAliases(merged.messages);
    m_shown = merged.messages;
    return merged;
}

/// From the end, since a route may show only the newest messages.
void RouteMerger::aliasToShown(const Messages &messages)
{
    QSet<QString> ownIds;
    for (const ElementPtr &element : messages)
        ownIds.insert(element->id);
    QSet<QString> shownIds;
    QHash<QString, QStringList> idsByContent;
    for (const ElementPtr &element : std::exchange(m_unmatched, {})) {
        shownIds.insert(element->id);
        if (const QString key = contentKeyOf(*element); !key.isEmpty() && !ownIds.contains(element->id))
            idsByContent[key].append(element->id);
    }
    for (const ElementPtr &element : reversed(messages)) {
        QStringList &ids = idsByContent[contentKeyOf(*element)];
        if (!ids.isEmpty() && !shownIds.contains(element->id))
            m_aliases.insert(element->id, ids.takeLast());
    }
}

Messages RouteMerger::withAliases(Messages messages)
{
    const QHash<ElementPtr, ElementPtr> before = std::exchange(m_renamed, {});
    for (ElementPtr &element : messages) {
        const auto alias = m_aliases.constFind(element->id);
        if (alias == m_aliases.cend())
            continue;
        ElementPtr renamed = before.value(element);
        if (!renamed)
            renamed = std::make_shared<const Element>(
                Element{*alias, element->content, element->actions, element->origin});
        m_renamed.insert(element, renamed);
        element = renamed;
    }
    return messages;
}

} // namespace cr::cursor
