#include "sources/cursor/state/ChatSet.h"

#include "base/Random.h"

#include <algorithm>

namespace cr::cursor {
namespace {

/// A sidebar lists a project's whole history. Beyond this, only rows that work or wait count.
constexpr qsizetype maxQuietTabs = 30;
constexpr qsizetype maxChatsWithoutTab = 20;
constexpr std::chrono::seconds idAppearsWithin{10};

bool isDraft(const QString &chatId)
{
    return chatId.startsWith("new:");
}

bool isBareTab(const QString &chatId)
{
    return chatId.startsWith("tab:");
}

KnownTab knownAs(const Tab &tab, const QString &chatId)
{
    return {tab.title, tab.project, isDraft(chatId) || isBareTab(chatId) ? QString() : chatId};
}

} // namespace

ChatSet::Changes ChatSet::apply(const PageReport &report)
{
    Changes changes;
    if (report.overview) {
        m_overview = *report.overview;
        retireChatsOffScreen(changes);
        if (!m_overview.chatsOnScreen.contains(m_activeId))
            m_activeId = m_overview.chatsOnScreen.value(0);
    }
    for (const ChatChange &change : report.changes) {
        TrackedChat &chat = m_chats[change.key];
        chat.apply(change);
        if (!chat.facts().title.isEmpty())
            chat.title = chat.facts().title;
        m_leftScreen.removeOne(change.key);
        changes.chatIds.append(change.key);
        nameDraft(change.key, changes);
    }
    if (report.overview) {
        titleChatsOnScreen();
        assignTabs(changes);
        dropChatsWithoutTab(changes);
    }
    changes.chatIds.removeDuplicates();
    return changes;
}

QStringList ChatSet::ids() const
{
    QStringList chatIds;
    for (const auto &[chatId, chat] : m_chats)
        chatIds.append(chatId);
    return chatIds;
}

TrackedChat *ChatSet::find(const QString &chatId)
{
    const auto found = m_chats.find(chatId);
    return found == m_chats.end() ? nullptr : &found->second;
}

bool ChatSet::isAnyActive() const
{
    return std::ranges::any_of(m_chats, [](const auto &entry) { return entry.second.isActive(); });
}

void ChatSet::restore(const QList<KnownTab> &tabs)
{
    m_knownTabs = tabs;
    m_watched = Watched::WithAGap;
}

void ChatSet::retireChatsOffScreen(Changes &changes)
{
    const QStringList known = ids();
    for (const QString &chatId : known) {
        TrackedChat &chat = m_chats.at(chatId);
        if (m_overview.chatsOnScreen.contains(chatId) || !chat.isOnScreen())
            continue;
        changes.chatIds.append(chatId);
        if (isDraft(chatId)) {
            m_unnamed = Unnamed{chatId, chat, known, QDeadlineTimer(idAppearsWithin)};
            m_chats.erase(chatId);
        } else {
            chat.leaveScreen();
            m_leftScreen.append(chatId);
        }
    }
}

void ChatSet::nameDraft(const QString &chatId, Changes &changes)
{
    if (!m_unnamed || m_unnamed->deadline.hasExpired() || m_unnamed->knownBefore.contains(chatId) ||
        isDraft(chatId) || !m_chats.at(chatId).continues(m_unnamed->chat))
        return;
    changes.named.append({m_unnamed->provisionalId, chatId});
    m_unnamed.reset();
}

/// A chat whose own tab has no id goes by the active tab.
void ChatSet::titleChatsOnScreen()
{
    const auto active = std::ranges::find_if(m_overview.tabs,
                                             [](const Tab &tab) { return tab.isActive && tab.id.isEmpty(); });
    QStringList untabbed = m_overview.chatsOnScreen;
    untabbed.removeIf(
        [this](const QString &chatId) { return std::ranges::count(m_overview.tabs, chatId, &Tab::id) > 0; });
    TrackedChat *chat = untabbed.size() == 1 ? find(untabbed.first()) : nullptr;
    if (!chat || active == m_overview.tabs.end() || !chat->facts().title.isEmpty())
        return;
    // The tab changes a moment before the chat does, so another chat's title is a switch and not a rename.
    const bool isTaken = std::ranges::any_of(
        m_chats, [&active](const auto &entry) { return entry.second.title == active->title; });
    // So is a new title while the old one is on as many tabs as before.
    const auto stillTitled = std::ranges::count(m_overview.tabs, chat->title, &Tab::title);
    const bool keepsItsTab =
        stillTitled > 0 && stillTitled == std::ranges::count(m_knownTabs, chat->title, &KnownTab::title);
    if (chat->title.isEmpty() || (!isTaken && !keepsItsTab))
        chat->title = active->title;
}

/// For each tab that shows no id and is not active, the chat that it stood for before, or empty. Those chats
/// take their tabs' titles.
QStringList ChatSet::formerChatsBehind(const QList<Tab> &tabs)
{
    QList<KnownTab> before = m_knownTabs;
    before.removeIf([this](const KnownTab &tab) { return m_overview.chatsOnScreen.contains(tab.chatId); });
    const auto isFollowed = [](const Tab &tab) { return tab.id.isEmpty() && !tab.isActive; };
    QList<KnownTab> now;
    for (const Tab &tab : tabs) {
        if (isFollowed(tab)) {
            now.append({tab.title, tab.project});
        } else if (tab.id.isEmpty() && before.size() == m_knownTabs.size()) {
            // Unless it is a new tab, it was there before, with a chat that had yet to show its id.
            if (std::ranges::count(before, tab.title, &KnownTab::title) ==
                std::ranges::count(tabs, tab.title, &Tab::title))
                before.removeOne(KnownTab{tab.title, tab.project});
        }
    }
    now = followTabs(before, now, m_watched);
    QStringList chatIds;
    for (const Tab &tab : tabs) {
        QString chatId = isFollowed(tab) ? now.takeFirst().chatId : QString();
        if (std::ranges::count(tabs, chatId, &Tab::id) > 0)
            chatId.clear();
        if (!chatId.isEmpty())
            m_chats[chatId].title = tab.title;
        chatIds.append(chatId);
    }
    return chatIds;
}

void ChatSet::assignTabs(Changes &changes)
{
    QList<Tab> tabs = m_overview.tabs;
    std::stable_partition(tabs.begin(), tabs.end(), [](const Tab &tab) { return !tab.id.isEmpty(); });
    QHash<QString, Tab> assigned;
    const QStringList former = formerChatsBehind(tabs);
    QList<KnownTab> knownTabs;
    for (qsizetype at = 0; at < tabs.size(); ++at) {
        const Tab &tab = tabs[at];
        QString chatId = tab.id.isEmpty() ? former[at] : tab.id;
        const bool isListed =
            assigned.size() < maxQuietTabs || tab.isActive || tab.isWaiting || tab.isWorking;
        if (chatId.isEmpty() && isListed)
            chatId = chatBehind(tab, assigned);
        if (tab.id.isEmpty())
            knownTabs.append(knownAs(tab, chatId));
        if (!isListed)
            continue;
        if (!assigned.contains(chatId)) {
            assigned.insert(chatId, tab);
            if (!m_chats.contains(chatId) || !tab.id.isEmpty())
                m_chats[chatId].title = tab.title;
            changes.chatIds.append(chatId);
        }
        // A chat can have both a tab and a sidebar row.
        assigned[chatId].isWaiting |= tab.isWaiting;
        assigned[chatId].isWorking |= tab.isWorking;
    }
    // A window may show no tabs while it loads.
    if (!tabs.isEmpty())
        m_knownTabs = knownTabs;
    m_watched = tabs.isEmpty() ? Watched::WithAGap : Watched::Throughout;
    for (auto &[chatId, chat] : m_chats) {
        chat.tab = assigned.contains(chatId) ? std::optional(assigned[chatId]) : std::nullopt;
        changes.chatIds.append(chatId);
    }
}

/// A title is taken for a known chat only where it cannot mean another.
QString ChatSet::chatBehind(const Tab &tab, const QHash<QString, Tab> &assigned) const
{
    const auto twins = std::ranges::count_if(m_overview.tabs, [&tab](const Tab &other) {
        return other.id.isEmpty() && other.title == tab.title && other.isActive == tab.isActive;
    });
    QStringList known;
    QStringList bare;
    for (const auto &[chatId, chat] : m_chats) {
        if (chat.title != tab.title)
            continue;
        if (tab.isActive && chat.isOnScreen())
            return chatId;
        if (isBareTab(chatId) && !assigned.contains(chatId))
            bare.append(chatId);
        else if (!isBareTab(chatId))
            known.append(chatId);
    }
    if (known.size() > 1 || !bare.isEmpty())
        known.removeIf([this](const QString &chatId) { return m_chats.at(chatId).isOnScreen(); });
    const bool hasActiveTwin = std::ranges::any_of(
        m_overview.tabs, [&tab](const Tab &other) { return other.isActive && other.title == tab.title; });
    if (known.size() == 1 && twins == 1 && !(hasActiveTwin && m_chats.at(known.first()).isOnScreen()))
        return known.first();
    return bare.isEmpty() ? "tab:" + randomToken(9) : bare.first();
}

void ChatSet::dropChatsWithoutTab(Changes &changes)
{
    for (const QString &chatId : ids()) {
        const TrackedChat &chat = m_chats.at(chatId);
        if (chat.isOnScreen() || chat.tab)
            continue;
        // A window that shows no tabs at all, perhaps only while it loads, says nothing about its chats.
        const bool isLongGone = m_leftScreen.size() - m_leftScreen.indexOf(chatId) > maxChatsWithoutTab;
        if (m_overview.tabs.isEmpty() && m_leftScreen.contains(chatId) && !isLongGone)
            continue;
        const auto opened = std::ranges::find_if(m_overview.chatsOnScreen, [&](const QString &shownId) {
            return isBareTab(chatId) && !isDraft(shownId) && m_chats.contains(shownId) &&
                   m_chats.at(shownId).title == chat.title;
        });
        if (opened != m_overview.chatsOnScreen.end())
            changes.named.append({chatId, *opened});
        m_leftScreen.removeOne(chatId);
        m_chats.erase(chatId);
    }
}

} // namespace cr::cursor
