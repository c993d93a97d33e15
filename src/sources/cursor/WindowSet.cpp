#include "sources/cursor/WindowSet.h"

#include "hub/Hub.h"
#include "sources/cursor/mirror/Snapshot.h"

#include <QLoggingCategory>

#include <algorithm>

namespace cr::cursor {
namespace {

Q_LOGGING_CATEGORY(cursorLog, "cr.cursor")

bool isWorkbench(const cdp::Target &target)
{
    return target.type == "page" && target.url.contains("workbench");
}

Health healthWithoutChat()
{
    return {Health::State::Unreadable,
            "No agent chat is on screen in this window. Open one in Cursor; if one is open, we cannot read "
            "this Cursor version, so update CursorRemote."};
}

} // namespace

WindowSet::WindowSet(Hub &hub, ChatSource &source, RequestOwner &owner, QUrl endpoint, Page::Options options)
    : m_hub(hub), m_source(source), m_owner(owner), m_endpoint(std::move(endpoint)),
      m_options(std::move(options)), m_discovery(m_endpoint)
{
    connect(&m_discovery, &cdp::Discovery::listed, this, &WindowSet::onTargetsListed);
    connect(&m_discovery, &cdp::Discovery::failed, this, &WindowSet::onDiscoveryFailed);
}

CursorWindow *WindowSet::find(const Place &place) const
{
    if (place.chatId.isEmpty()) {
        const auto named = std::ranges::find(m_windows, place.windowId, &CursorWindow::id);
        return named == m_windows.end() ? nullptr : named->get();
    }
    const Chat *published = m_hub.roster.chat(place.chatId);
    const auto rank = [&](CursorWindow &window) {
        return std::tuple(window.isLive() && window.chats().find(place.chatId)->isOnScreen(), window.isOpen(),
                          published && published->windowId == window.id());
    };
    CursorWindow *best = nullptr;
    for (const auto &window : m_windows) {
        if (window->chats().find(place.chatId) && (!best || rank(*window) > rank(*best)))
            best = window.get();
    }
    return best;
}

Result<CursorWindow *> WindowSet::reach(const Place &place) const
{
    CursorWindow *window = find(place);
    if (!window)
        return Error{code::unavailable, "That chat is no longer open in Cursor."};
    if (!window->isLive())
        return Error{code::unavailable, window->describe().health.detail};
    return window;
}

void WindowSet::publishChat(const QString &chatId)
{
    CursorWindow *window = find({chatId});
    if (!window) {
        m_hub.inbox.post(&m_owner, chatId, {});
        m_hub.roster.remove(chatId);
        return;
    }
    const auto snapshot = Snapshot::take(chatId, *window->chats().find(chatId), window->describe(),
                                         m_hub.inbox, m_hub.roster.messages(chatId));
    m_hub.inbox.post(&m_owner, chatId, snapshot.requests);
    m_hub.roster.put(&m_source, snapshot.chat, snapshot.messages);
}

void WindowSet::reinstall(const PageScript &script)
{
    m_options.script = script;
    for (const auto &window : m_windows)
        window->page().reinstall(script);
}

std::chrono::milliseconds WindowSet::untouchedFor() const
{
    auto shortest = std::chrono::milliseconds::max();
    for (const auto &window : m_windows) {
        if (window->isLive())
            shortest = std::min(shortest, window->page().presence().untouchedFor);
    }
    return shortest;
}

void WindowSet::onTargetsListed(const QList<cdp::Target> &targets)
{
    QStringList listedIds;
    for (const cdp::Target &target : targets) {
        if (!isWorkbench(target))
            continue;
        listedIds.append(target.id);
        if (!find({{}, target.id}))
            attach(target);
    }
    m_whyAbsent = listedIds.isEmpty() ? "No Cursor window is open at " + m_endpoint.toString() + "."
                                      : QString("Connecting to Cursor.");

    // The last windows' chats stay, marked as disconnected, until another window is there to take over.
    const auto isListed = [&listedIds](const auto &window) { return listedIds.contains(window->id()); };
    if (std::ranges::any_of(m_windows,
                            [&](const auto &window) { return isListed(window) && window->isOpen(); })) {
        const auto gone = std::stable_partition(m_windows.begin(), m_windows.end(), isListed);
        QStringList orphans;
        std::for_each(gone, m_windows.end(),
                      [&orphans](const auto &window) { orphans += window->chats().ids(); });
        m_windows.erase(gone, m_windows.end());
        for (const QString &chatId : std::as_const(orphans))
            publishChat(chatId);
    }
    publishWindows();
}

void WindowSet::onDiscoveryFailed(const Error &error)
{
    const QString address = m_endpoint.toString();
    m_whyAbsent =
        error.code == cdp::failure::notDevTools
            ? QString("Another program answers at %1. Set CDP_URL to Cursor's debugging port.").arg(address)
            : QString("Nothing answers at %1. Quit Cursor fully, then start it with "
                      "--remote-debugging-port=%2.")
                  .arg(address, QString::number(m_endpoint.port(80)));
    publishWindows();
}

void WindowSet::attach(const cdp::Target &target)
{
    CursorWindow *window = m_windows.emplace_back(std::make_unique<CursorWindow>(target, m_options)).get();
    connect(window, &CursorWindow::chatChanged, this, &WindowSet::publishChat);
    connect(window, &CursorWindow::selectorsRejected, this, &WindowSet::selectorsRejected);
    connect(window, &CursorWindow::chatNamed, &m_hub.roster, &Roster::merge);
    connect(window, &CursorWindow::changed, this, [this, window] {
        for (const QString &chatId : window->chats().ids())
            publishChat(chatId);
        if (!window->isOpen()) {
            m_whyAbsent = "The connection to Cursor is lost.";
            m_discovery.refresh();
        }
        publishWindows();
    });
}

void WindowSet::publishWindows()
{
    QList<Window> windows;
    for (const auto &window : m_windows) {
        if (!window->isOpen())
            continue;
        windows.append(window->describe());
        if (window->isLive() && windows.last().activeChatId.isEmpty())
            windows.last().health = healthWithoutChat();
    }
    const Health connection = windows.isEmpty() ? Health{Health::State::Disconnected, m_whyAbsent} : Health();
    if (connection != m_hub.roster.connection())
        qCInfo(cursorLog).noquote() << (windows.isEmpty() ? m_whyAbsent : QString("Connected to Cursor."));
    m_hub.roster.setWindows(&m_source, windows);
    m_hub.roster.setConnection(connection);
}

} // namespace cr::cursor
