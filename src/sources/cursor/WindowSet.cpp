#include "sources/cursor/WindowSet.h"

#include "hub/Roster.h"

#include <algorithm>

namespace cr::cursor {
namespace {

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

WindowSet::WindowSet(Roster &roster, ChatSource &source, Database &database, const QUrl &endpoint,
                     Page::Options options)
    : m_roster(roster), m_source(source), m_database(database), m_options(std::move(options)),
      m_discovery(endpoint)
{
    connect(&m_discovery, &cdp::Discovery::listed, this, &WindowSet::onTargetsListed);
    connect(&m_discovery, &cdp::Discovery::failed, this, &WindowSet::onDiscoveryFailed);
}

CursorWindow *WindowSet::find(const ChatOrWindow &place) const
{
    if (place.chatId.isEmpty()) {
        const auto named = std::ranges::find(m_windows, place.windowId, &CursorWindow::id);
        return named == m_windows.end() ? nullptr : named->get();
    }
    const Chat *published = m_roster.chat(place.chatId);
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

Result<CursorWindow *> WindowSet::reach(const ChatOrWindow &place) const
{
    CursorWindow *window = find(place);
    if (!window)
        return Error{code::unavailable, "That chat is no longer open in Cursor."};
    if (!window->isLive())
        return Error{code::unavailable, window->describe().health.detail};
    return window;
}

void WindowSet::reinstall(const PageScript &script)
{
    m_options.script = script;
    for (const auto &window : m_windows)
        window->page().reinstall(script);
}

void WindowSet::reattach(const QUrl &endpoint, std::chrono::milliseconds pollInterval)
{
    m_options.pollInterval = pollInterval;
    m_discovery.setEndpoint(endpoint);
    detachUnless([](const CursorWindow &) { return false; });
    publishWindows(PortState::Unknown);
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
    if (listedIds.isEmpty()) {
        m_discovery.askUserAgent([this](const QString &userAgent) {
            publishWindows(userAgent.contains("Cursor/") ? PortState::NoWindow : PortState::OtherProgram);
        });
        return;
    }

    // The last windows' chats stay, marked as disconnected, until another window is there to take over.
    const auto isListed = [&listedIds](const CursorWindow &window) {
        return listedIds.contains(window.id());
    };
    if (std::ranges::any_of(m_windows,
                            [&](const auto &window) { return isListed(*window) && window->isOpen(); }))
        detachUnless(isListed);
    publishWindows(PortState::Unknown);
}

void WindowSet::onDiscoveryFailed(const Error &error)
{
    if (error.code == cdp::failure::notDevTools)
        publishWindows(PortState::OtherProgram);
    else
        publishWindows(error.code == cdp::failure::silent ? PortState::Silent : PortState::Closed);
}

void WindowSet::attach(const cdp::Target &target)
{
    CursorWindow *window =
        m_windows.emplace_back(std::make_unique<CursorWindow>(target, m_options, m_database)).get();
    connect(window, &CursorWindow::chatChanged, this, &WindowSet::chatChanged);
    connect(window, &CursorWindow::selectorsRejected, this, &WindowSet::selectorsRejected);
    connect(window, &CursorWindow::chatNamed, &m_roster, &Roster::merge);
    connect(window, &CursorWindow::changed, this, [this, window] {
        for (const QString &chatId : window->chats().ids())
            emit chatChanged(chatId);
        if (!window->isOpen())
            m_discovery.refresh();
        publishWindows(m_withoutWindow);
    });
}

void WindowSet::detachUnless(const std::function<bool(const CursorWindow &)> &stays)
{
    const auto gone = std::stable_partition(m_windows.begin(), m_windows.end(),
                                            [&stays](const auto &window) { return stays(*window); });
    QStringList orphans;
    std::for_each(gone, m_windows.end(),
                  [&orphans](const auto &window) { orphans += window->chats().ids(); });
    m_windows.erase(gone, m_windows.end());
    for (const QString &chatId : std::as_const(orphans))
        emit chatChanged(chatId);
}

bool WindowSet::anyIsOpen() const
{
    return std::ranges::any_of(m_windows, &CursorWindow::isOpen);
}

void WindowSet::publishWindows(PortState withoutWindow)
{
    QList<Window> windows;
    for (const auto &window : m_windows) {
        if (!window->isOpen())
            continue;
        windows.append(window->describe());
        if (window->isLive() && windows.last().activeChatId.isEmpty())
            windows.last().health = healthWithoutChat();
    }
    m_roster.setWindows(&m_source, windows);
    m_withoutWindow = withoutWindow;
    emit portSeen(windows.isEmpty() ? withoutWindow : PortState::Connected);
}

} // namespace cr::cursor
