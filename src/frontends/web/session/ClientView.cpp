#include "frontends/web/session/ClientView.h"

#include "hub/ClosedChat.h"
#include "hub/Hub.h"
#include "model/json/Json.h"
#include "services/operators/Projects.h"

#include <algorithm>

namespace cr::web {
namespace {

constexpr qsizetype smallestOlderPage = 50;
constexpr qsizetype maxMessagesHeld = 500;

QJsonArray pendingApprovals(const QList<Request> &requests, const QString &chatId)
{
    QJsonArray approvals;
    for (Request request : requests) {
        if (request.chatId != chatId || !request.isApproval())
            continue;
        // A client written against the first protocol knows no `always`, and might take it for a plain yes.
        request.actions.removeIf([](const Action &action) { return action.type == Action::Type::Always; });
        QJsonObject approval{{"id", request.id},
                             {"description", request.description},
                             {"command", request.command},
                             {"actions", toJsonArray(request.actions)}};
        insertUnlessEmpty(approval, "warning", request.warning);
        approvals.append(approval);
    }
    return approvals;
}

QJsonArray chatTabs(const Roster &roster, const Window *window)
{
    QJsonArray tabs;
    for (const Chat &chat : roster.chats()) {
        if (window && chat.windowId == window->id)
            tabs.append(QJsonObject{{"composerId", chat.id},
                                    {"title", chat.title},
                                    {"isActive", chat.id == window->activeChatId},
                                    {"status", nameOf(chat.status)},
                                    {"selectorPath", chat.revealHandle}});
    }
    return tabs;
}

} // namespace

ClientView::ClientView(const Hub &hub, bool wantsDeltas, qsizetype pageSize)
    : m_hub(hub), m_wantsDeltas(wantsDeltas), m_pageSize(std::clamp<qsizetype>(pageSize, 1, largestPage))
{
}

Result<> ClientView::select(const QString &windowId, const QString &chatId)
{
    const Chat *chat = m_hub.roster.chat(chatId);
    if (!chatId.isEmpty() && !chat)
        return chatIsNotOpen();
    if (!chat && !m_hub.roster.window(windowId))
        return Error{code::unknownWindow, "That window is not open. Choose one from the list."};
    if (ChatSource *source = chat ? m_hub.roster.sourceOf({chatId}) : nullptr)
        source->catchUp(chat->id);
    m_pinnedChatId = chatId;
    m_windowId = chat ? chat->windowId : windowId;
    return {};
}

QStringList ClientView::shownApprovals(const QString &chatId) const
{
    QStringList handles;
    for (const QJsonValue item : m_shownFields["inbox"].toArray()) {
        if (item["chatId"].toString() != chatId ||
            !QStringList{"command", "approval"}.contains(item["kind"].toString()))
            continue;
        for (const QJsonValue action : item["actions"].toArray()) {
            if (action["type"].toString() == "approve")
                handles.append(action["selectorPath"].toString());
        }
    }
    return handles;
}

Result<QString> ClientView::chatTitled(const QString &title) const
{
    QStringList ids;
    for (const QJsonValue tab : m_shownFields["chatTabs"].toArray()) {
        if (tab["title"].toString() == title)
            ids.append(tab["composerId"].toString());
    }
    if (ids.size() > 1)
        return Error{code::ambiguous, "More than one tab has that title. Send the chat's id as \"chatId\"."};
    if (ids.isEmpty())
        return Error{code::unknownChat, "No tab of this window has that title. Choose one from the list."};
    return ids.first();
}

bool ClientView::showOlder()
{
    const qsizetype known = m_hub.roster.messages(m_shownChatId).size();
    const qsizetype held = m_shownMessages ? m_shownMessages->size() : 0;
    // Also when it has them all, since its source is then asked for more.
    m_olderAskedFor = held;
    return m_wantsDeltas && held < known;
}

ClientView::Changes ClientView::takeChanges(bool overviewChanged)
{
    const Chat *chat = chooseChat();
    const QString chatId = chat ? chat->id : QString();
    if (std::exchange(m_shownChatId, chatId) != chatId) {
        m_shownMessages.reset();
        m_olderAskedFor = 0;
    }

    const Messages all = m_hub.roster.messages(chatId);
    const qsizetype first = firstMessageToHold(all);
    const Messages held = all.mid(first);

    Changes changes;
    QJsonObject fields = overviewChanged || !m_shownMessages ? overview(chat) : QJsonObject();
    fields.insert("olderMessages", first);
    for (auto field = fields.constBegin(); field != fields.constEnd(); ++field) {
        if (m_shownFields.value(field.key()) == field.value())
            continue;
        m_shownFields.insert(field.key(), field.value());
        changes.fields.insert(field.key(), field.value());
    }

    const MessageOps ops = m_shownMessages ? diffMessages(*m_shownMessages, held) : MessageOps();
    if (!m_shownMessages || (!m_wantsDeltas && !ops.empty())) {
        changes.fields.insert("messages", toJsonArray(held, first));
    } else {
        for (const MessageOp &op : ops)
            changes.messageOps.append(toJson(op, first));
    }
    m_shownMessages = held;
    return changes;
}

/// The view moves only when it has to: a prompt goes to the chat that is shown.
const Chat *ClientView::chooseChat()
{
    const Roster &roster = m_hub.roster;
    if (const Chat *pinned = roster.chat(m_pinnedChatId))
        return pinned;
    const Chat *shown = roster.chat(m_shownChatId);
    if (const Window *window = roster.window(m_windowId)) {
        const Chat *active = roster.chat(window->activeChatId);
        return active || !shown || shown->windowId != window->id ? active : shown;
    }
    if (shown) {
        if (roster.window(shown->windowId))
            m_windowId = shown->windowId;
        return shown;
    }
    const Chat *atHand = roster.chat(chatAtHand(roster));
    if (atHand && chatShownBeside(atHand->id, roster) == atHand->id)
        m_windowId = atHand->windowId;
    return atHand;
}

QJsonObject ClientView::overview(const Chat *chat) const
{
    const Roster &roster = m_hub.roster;
    const Window *window = roster.window(chat && chat->id == m_pinnedChatId ? chat->windowId : m_windowId);
    if (!window && !chat && !roster.windows().isEmpty())
        window = &roster.windows().first();

    const Chat shown = chat ? *chat : Chat{.health = window ? window->health : roster.defaultSource().health};
    const SourceInfo source = roster.sourceInfo(shown.id);
    const QList<Request> requests = m_hub.inbox.requests();
    return {{"connected", roster.defaultSource().isConnected()},
            {"paused", m_hub.outbox.isRemotePaused()},
            {"windows", toJsonArray(roster.windows())},
            {"activeWindowId", window ? window->id : QString("")},
            {"chats", toJsonArray(roster.chats())},
            {"activeChatId", shown.id},
            {"agentStatus", nameOf(shown.status)},
            {"health", toJson(source.isConnected() ? shown.health : source.health)},
            {"agentActivityText", shown.activity.text.isEmpty() ? QJsonValue() : shown.activity.text},
            {"agentActivityLive", isWorking(shown.status)},
            {"agentActivitySource", nameOf(shown.activity.source)},
            {"pendingApprovals", pendingApprovals(requests, shown.id)},
            {"inbox", toJsonArray(requests)},
            {"outbox", toJsonArray(m_hub.outbox.entries())},
            {"inputAvailable", shown.inputAvailable},
            {"composerQueue", QJsonObject{{"items", toJsonArray(shown.queue)}}},
            {"chatTabs", chatTabs(roster, window)},
            {"mode", modeToJson(shown.mode)},
            {"model", modelToJson(shown.model)},
            {"questionnaire", shown.questionnaire ? QJsonValue(toJson(*shown.questionnaire)) : QJsonValue()},
            {"background", toJson(shown.background)},
            {"changedFiles", toJson(shown.changedFiles)},
            {"error", shown.error.isEmpty() ? QJsonValue() : shown.error},
            {"capabilities", toJsonArray(shown.capabilities)}};
}

/// What the client holds stays, so that nothing vanishes from under the reader.
qsizetype ClientView::firstMessageToHold(const Messages &messages) const
{
    if (!m_wantsDeltas)
        return 0;
    const qsizetype wanted =
        m_olderAskedFor > 0 ? m_olderAskedFor + std::max(m_pageSize, smallestOlderPage) : m_pageSize;
    const qsizetype newestPage = std::max<qsizetype>(0, messages.size() - wanted);
    if (!m_shownMessages || m_shownMessages->isEmpty())
        return newestPage;
    const QString &oldestHeld = m_shownMessages->first()->id;
    for (qsizetype at = newestPage;
         at >= 0 && at < messages.size() && messages.size() - at <= maxMessagesHeld + m_olderAskedFor; --at) {
        if (messages[at]->id == oldestHeld)
            return at;
    }
    return newestPage;
}

} // namespace cr::web
