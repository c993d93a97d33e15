#include "sources/cursor/MirroredChat.h"

#include "base/Random.h"
#include "hub/Inbox.h"
#include "hub/PromptMark.h"
#include "sources/cursor/ChatCondition.h"

#include <algorithm>

namespace cr::cursor {
namespace {

using Entry = Transcript::Entry;

const RunCommand *commandOf(const Entry &entry)
{
    return entry.asks ? entry.element->as<RunCommand>() : nullptr;
}

bool hasQuestion(const Facts &facts)
{
    return facts.hasQuestion || facts.status == Facts::Status::Waiting;
}

Request attentionRequest(const QString &chatId, bool isOffScreen)
{
    return {.chatId = chatId,
            .kind = Request::Kind::Attention,
            .description =
                isOffScreen
                    ? QString("The agent was waiting for you, but its request is off screen in Cursor. "
                              "Bring it into view there.")
                    : QString("The agent is asking something that can only be answered in Cursor.")};
}

/// `element` with the request's actions. Keeps the pointer of `before` if nothing differs.
ElementPtr withActions(Element element, const QList<Action> &actions, const ElementPtr &before)
{
    std::get<RunCommand>(element.content).actions = actions;
    return before && *before == element ? before : std::make_shared<const Element>(std::move(element));
}

} // namespace

MirroredChat::MirroredChat(QString id) : m_id(std::move(id)) {}

void MirroredChat::apply(const ChatChange &change)
{
    m_isOnScreen = true;
    if (change.facts) {
        const QString knownTitle = std::exchange(m_facts, *change.facts).title;
        if (m_facts.title.isEmpty())
            m_facts.title = knownTitle;
    }
    m_transcript.apply(change, m_facts.endIsMounted);
    m_mayHaveUnseenRows =
        m_facts.isVirtual && !m_facts.endIsMounted && (m_mayHaveUnseenRows || isWorking(m_facts));

    QHash<QString, PendingCard> cards;
    for (const Entry &entry : m_transcript.entries()) {
        const RunCommand *command = commandOf(entry);
        if (!command)
            continue;
        PendingCard &card = cards[entry.element->id] = m_cards.value(entry.element->id);
        if (!command->toolCallId.isEmpty())
            card.requestKey = command->toolCallId;
        else if (card.requestKey.isEmpty())
            card.requestKey = "nonce:" + randomToken(12);
    }
    m_cards = cards;
}

void MirroredChat::leaveScreen()
{
    m_isOnScreen = false;
    m_mayHaveUnseenRows = true;
    m_transcript.unmountAll();
    // Nothing would tell a later card without an id from the one that was shown.
    for (PendingCard &card : m_cards)
        card.requestKey.clear();
}

bool MirroredChat::isActive() const
{
    return m_isOnScreen && (isWorking(m_facts) || m_facts.hasSubagents || hasQuestion(m_facts) ||
                            std::ranges::any_of(m_transcript.entries(), &Entry::asks));
}

MirroredChat::Snapshot MirroredChat::snapshot(const Window &window, const Inbox &inbox)
{
    const bool isReachable = window.health.state != Health::State::Disconnected;
    Snapshot snapshot;
    bool asksOffScreen = !m_isOnScreen && hasQuestion(m_facts);
    bool asksOtherwise = false;
    snapshot.messages.reserve(m_transcript.entries().size());
    for (const Entry &entry : m_transcript.entries()) {
        asksOffScreen = asksOffScreen || (entry.asks && !entry.isMounted);
        if (!commandOf(entry)) {
            asksOtherwise = asksOtherwise || entry.asks;
            snapshot.messages.append(entry.element);
            continue;
        }
        QList<Action> actions;
        if (entry.isMounted && isReachable) {
            snapshot.requests.append(inbox.seal(requestFor(entry)));
            actions = snapshot.requests.last().actions;
        }
        ElementPtr &shown = m_cards[entry.element->id].shown;
        shown = withActions(*entry.element, actions, shown);
        snapshot.messages.append(shown);
    }
    // A tab's question mark is also there for a card that we have listed already.
    asksOtherwise = asksOtherwise || (hasQuestion(m_facts) && snapshot.requests.isEmpty());
    if (isReachable && (asksOffScreen || asksOtherwise))
        snapshot.requests.append(attentionRequest(m_id, asksOffScreen));

    const auto *lastTool = snapshot.messages.isEmpty() ? nullptr : snapshot.messages.last()->as<ToolCall>();
    const ToolCall *runningTool = lastTool && lastTool->loading ? lastTool : nullptr;
    const bool asksUser = !snapshot.requests.isEmpty();
    const bool isLive = m_isOnScreen && window.health.state == Health::State::Ok;
    snapshot.chat = {.id = m_id,
                     .title = m_facts.title,
                     .project = window.project,
                     .windowId = window.id,
                     .status =
                         isLive || asksUser ? statusOf(m_facts, asksUser, runningTool) : AgentStatus::Unknown,
                     .health = window.health.state == Health::State::Ok ? health() : window.health,
                     .activity = isLive && !asksUser ? activityOf(m_facts, runningTool) : Activity(),
                     .inputAvailable = isLive && m_facts.hasInput,
                     .queue = m_facts.queue};
    return snapshot;
}

ElementPtr MirroredChat::card(const QString &requestKey) const
{
    const auto found = std::ranges::find(m_cards, requestKey, &PendingCard::requestKey);
    return found == m_cards.end() ? nullptr : found->shown;
}

bool MirroredChat::hasResolved(const Element &card) const
{
    const QString toolCallId = card.as<RunCommand>()->toolCallId;
    const auto &entries = m_transcript.entries();
    return std::any_of(entries.rbegin(), entries.rend(), [&](const Entry &entry) {
        const auto *call = entry.isMounted && !entry.asks ? entry.element->as<ToolCall>() : nullptr;
        return call && call->toolCallId == toolCallId &&
               (!toolCallId.isEmpty() || entry.element->id == card.id);
    });
}

bool MirroredChat::continues(const MirroredChat &provisional) const
{
    const auto &entries = m_transcript.entries();
    const auto &earlier = provisional.m_transcript.entries();
    if (entries.isEmpty())
        return false;
    if (!earlier.isEmpty())
        return *entries.first().element == *earlier.first().element;
    // The same nodes could as well be showing an older chat now, so only the first prompt proves it.
    const auto *first = entries.first().element->as<HumanMessage>();
    const auto humans =
        std::ranges::count_if(entries, [](const Entry &entry) { return entry.element->as<HumanMessage>(); });
    return first && humans == 1 && haveSameWords(first->text, provisional.m_facts.lastDraft);
}

Health MirroredChat::health() const
{
    if (!m_isOnScreen)
        return {Health::State::Stale,
                "This chat is not on screen in Cursor, so this is how it was last seen."};
    if (m_facts.isUnread)
        return {Health::State::Unreadable,
                "Cannot read all of this chat: this Cursor version draws it in a way "
                "that we do not know. Update CursorRemote."};
    if (!m_transcript.hasMountedRows() && !m_transcript.entries().isEmpty())
        return {Health::State::Stale, "Cursor is not drawing this chat, so this is how it was last seen."};
    if (m_mayHaveUnseenRows)
        return {Health::State::Stale,
                "This chat is scrolled up in Cursor, so its newest messages may be missing."};
    return {};
}

Request MirroredChat::requestFor(const Entry &entry) const
{
    const RunCommand &command = *commandOf(entry);
    Request request{.chatId = m_id,
                    .key = m_cards.value(entry.element->id).requestKey,
                    .kind = Request::Kind::Command,
                    .description =
                        command.description.isEmpty() ? QString("Run a command") : command.description,
                    .command = command.command,
                    .actions = command.actions};
    if (isDuplicated(command)) {
        request.key += u'/' + entry.element->id;
        request.actions.clear();
        request.warning = "Cursor shows this request more than once. Answer it in Cursor.";
    } else if (command.command.isEmpty()) {
        request.warning = "Cursor has not shown the command yet, so it can only be skipped.";
    } else if (!entry.commandIsWhole) {
        request.warning = "This may be only a part of the command, so it can only be skipped from here.";
    } else if (std::ranges::count(command.actions, Action::Type::Approve, &Action::type) == 0) {
        request.warning = "This card has no clear Run button. Answer it in Cursor.";
    }
    return request;
}

bool MirroredChat::isDuplicated(const RunCommand &card) const
{
    return std::ranges::count(m_cards, card.toolCallId, &PendingCard::requestKey) > 1 &&
           !card.toolCallId.isEmpty();
}

} // namespace cr::cursor
