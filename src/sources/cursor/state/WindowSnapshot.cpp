#include "sources/cursor/state/WindowSnapshot.h"

#include "hub/Inbox.h"
#include "sources/cursor/state/ChatCondition.h"

#include <algorithm>

namespace cr::cursor {
namespace {

using Entry = Transcript::Entry;

Request::Kind requestKindOf(const ButtonGroup &offer)
{
    switch (offer.kind) {
    case ButtonGroup::Kind::Command:
        return Request::Kind::Command;
    case ButtonGroup::Kind::Approval:
        return Request::Kind::Approval;
    case ButtonGroup::Kind::Question:
        return Request::Kind::Question;
    default:
        return Request::Kind::Control;
    }
}

QString warningAbout(const ButtonGroup &offer)
{
    if (!offer.isApproval())
        return {};
    if (offer.kind == ButtonGroup::Kind::Command && offer.text.isEmpty())
        return "Cursor has not shown the command yet, so it can only be skipped.";
    if (!offer.isWhole)
        return "This may be only a part of the request, so it can only be skipped from here.";
    const bool hasYes = std::ranges::count(offer.actions, Action::Type::Approve, &Action::type) > 0;
    return hasYes ? QString() : QString("This request has no clear yes and no. Answer it in Cursor.");
}

class Builder
{
public:
    Builder(const QString &chatId, const TrackedChat &mirrored, const Window &window, const Inbox &inbox,
            Messages published)
        : m_mirrored(mirrored), m_facts(mirrored.facts()), m_window(window), m_inbox(inbox),
          m_published(std::move(published)),
          m_isReachable(window.health.state != Health::State::Disconnected),
          m_isLive(mirrored.isOnScreen() && window.health.state == Health::State::Ok)
    {
        m_snapshot.chat.id = chatId;
        for (const Entry &entry : mirrored.transcript().entries()) {
            if (entry.offer && entry.isMounted)
                ++m_timesOffered[entry.offer->key];
        }
        for (const ButtonGroup &offer : m_facts.offers)
            ++m_timesOffered[offer.key];
    }

    Snapshot build()
    {
        addMessages();
        if (m_mirrored.isOnScreen())
            addToolbar();
        addAttention();
        describeChat();
        return m_snapshot;
    }

private:
    /// Posts the request, and returns its actions with their handles.
    QList<Action> post(Request request)
    {
        if (!m_isReachable)
            return {};
        request.chatId = m_snapshot.chat.id;
        m_snapshot.requests.append(m_inbox.assignHandles(request));
        return m_snapshot.requests.last().actions;
    }

    QList<Action> post(const ButtonGroup &offer)
    {
        Request request{.key = m_mirrored.requestKeyOf(offer),
                        .kind = requestKindOf(offer),
                        .description = offer.description.isEmpty() && offer.kind == ButtonGroup::Kind::Command
                                           ? QString("Run a command")
                                           : offer.description,
                        .command = offer.text,
                        .warning = warningAbout(offer),
                        .actions = offer.actions};
        if (m_timesOffered.value(offer.key) > 1) {
            request.key += u'/' + QString::number(m_snapshot.requests.size());
            request.actions.clear();
            request.warning = "Cursor shows this request more than once. Answer it in Cursor.";
        }
        return post(request);
    }

    void addRebuilt(const ElementPtr &element)
    {
        const auto same = std::find_if(m_published.crbegin(), m_published.crend(),
                                       [&element](const ElementPtr &one) { return one->id == element->id; });
        m_snapshot.messages.append(same != m_published.crend() && **same == *element ? *same : element);
    }

    void addMessages()
    {
        const auto &entries = m_mirrored.transcript().entries();
        m_snapshot.messages = m_mirrored.storedBefore;
        if (!entries.isEmpty()) {
            // Scrolling up shows on screen what the database gave us before.
            const auto seen =
                std::ranges::find(m_mirrored.storedBefore, entries.first().element->id, &Element::id);
            m_snapshot.messages.resize(seen - m_mirrored.storedBefore.begin());
        }
        for (const Entry &entry : entries) {
            if (!entry.offer || !entry.isMounted) {
                m_snapshot.messages.append(entry.element);
                continue;
            }
            Element element = *entry.element;
            element.actions = post(*entry.offer);
            addRebuilt(std::make_shared<const Element>(std::move(element)));
        }
        m_snapshot.messages += m_mirrored.storedAfter;
        if (m_mirrored.isOnScreen() && !m_facts.looseText.isEmpty())
            addRebuilt(guessedMessage("plain-text", m_facts.looseText));
        if (m_isLive && isWorking(m_facts) && m_facts.activity.source == Activity::Source::LoadingIndicator)
            addRebuilt(std::make_shared<const Element>(Element{"loading", Loading{}}));
    }

    void addToolbar()
    {
        Chat &chat = m_snapshot.chat;
        chat.queue = m_facts.queue;
        chat.background = m_facts.background;
        chat.changedFiles = {m_facts.changedFiles};
        chat.questionnaire = m_facts.questionnaire;
        // The offers are in the order of their parts.
        auto queued = chat.queue.begin();
        auto job = chat.background.jobs.begin();
        for (const ButtonGroup &offer : m_facts.offers) {
            const QList<Action> actions = post(offer);
            if (offer.kind == ButtonGroup::Kind::Queued)
                (queued++)->actions = actions;
            else if (offer.kind == ButtonGroup::Kind::Job)
                (job++)->actions = actions;
            else if (offer.kind == ButtonGroup::Kind::Files)
                chat.changedFiles.actions = actions;
            else if (chat.questionnaire)
                chat.questionnaire->actions = actions;
        }
    }

    bool asksUser() const
    {
        return std::ranges::any_of(m_snapshot.requests, [](const Request &request) {
            return request.kind != Request::Kind::Control;
        });
    }

    void addAttention()
    {
        const auto &tab = m_mirrored.tab;
        const bool hasCardOffScreen =
            std::ranges::any_of(m_mirrored.transcript().entries(),
                                [](const Entry &entry) { return entry.asks() && !entry.isMounted; });
        const bool isFlagged = (tab && tab->isWaiting) || wantsUser(m_facts);
        const bool isOutOfSight = !m_mirrored.isOnScreen() || !m_facts.endIsMounted;
        if (hasCardOffScreen || (isFlagged && isOutOfSight && !asksUser()))
            post(
                {.key = request_key::offScreen,
                 .kind = Request::Kind::Attention,
                 .description = "The agent is waiting for you, but its request is not on screen in Cursor."});
        else if (!asksUser() && (wantsUser(m_facts) || (isFlagged && !tab->isActive)))
            post({.key = request_key::unanswerable,
                  .kind = Request::Kind::Attention,
                  .description = "The agent is asking something that can only be answered in Cursor."});
    }

    AgentStatus status()
    {
        if (asksUser())
            return AgentStatus::WaitingApproval;
        if (!m_isLive) {
            const bool tabWorks =
                m_window.health.state == Health::State::Ok && m_mirrored.tab && m_mirrored.tab->isWorking;
            return tabWorks ? AgentStatus::Generating : AgentStatus::Unknown;
        }
        m_snapshot.chat.error = failureOf(m_mirrored);
        if (m_snapshot.chat.error.isEmpty())
            return statusOf(m_mirrored);
        post(
            {.key = "failure/" + (m_snapshot.messages.isEmpty() ? QString() : m_snapshot.messages.last()->id),
             .kind = Request::Kind::Failure,
             .description = m_snapshot.chat.error,
             .actions = {{"Continue", Action::Type::Approve, "continue"}}});
        return AgentStatus::Failed;
    }

    void describeChat()
    {
        Chat &chat = m_snapshot.chat;
        const auto &tab = m_mirrored.tab;
        chat.title = m_mirrored.title;
        chat.project = tab && !tab->project.isEmpty() ? tab->project : m_window.project;
        // A sidebar also lists other projects' chats.
        chat.folder = chat.project == m_window.project ? m_window.folder : Folder();
        chat.lastLine = m_mirrored.lastLine();
        chat.windowId = m_window.id;
        chat.lane = m_window.id;
        chat.status = status();
        chat.health = m_window.health.state == Health::State::Ok ? healthOf(m_mirrored) : m_window.health;
        chat.activity = m_isLive && !asksUser() ? activityOf(m_mirrored) : Activity();
        chat.inputAvailable = m_isLive && m_facts.inputs == 1;
        chat.capabilities = m_isLive ? capabilitiesOf(m_mirrored) : QList<Check>();
        chat.revealHandle = post({.key = request_key::reveal,
                                  .kind = Request::Kind::Control,
                                  .actions = {{"Show", Action::Type::Other, "reveal"}}})
                                .value(0)
                                .handle;

        // The Agents window names the mode by its label, and a model's button may show only its effort.
        chat.mode = m_mirrored.modeMenu;
        chat.mode.current = {m_facts.mode};
        for (const Choice &mode : std::as_const(chat.mode.available)) {
            if (mode.label.compare(m_facts.mode, Qt::CaseInsensitive) == 0)
                chat.mode.current = mode;
        }
        chat.model = m_mirrored.modelMenu;
        const auto named = std::ranges::find(chat.model.available, m_facts.model, &Choice::label);
        if (named != chat.model.available.end())
            chat.model.current = *named;
        else if (chat.model.current.label.isEmpty())
            chat.model.current = {m_facts.model, m_facts.model};
    }

    const TrackedChat &m_mirrored;
    const ChatPanelState &m_facts;
    const Window &m_window;
    const Inbox &m_inbox;
    Messages m_published;
    bool m_isReachable;
    bool m_isLive;
    QHash<QString, int> m_timesOffered;
    Snapshot m_snapshot;
};

} // namespace

Snapshot snapshotOf(const QString &chatId, const TrackedChat &mirrored, const Window &window,
                    const Inbox &inbox, const Messages &published)
{
    return Builder(chatId, mirrored, window, inbox, published).build();
}

} // namespace cr::cursor
