#include "sources/cursor/CursorSource.h"

#include "hub/Hub.h"
#include "sources/cursor/ChatCondition.h"
#include "sources/cursor/PromptFlow.h"

#include <QLoggingCategory>

#include <algorithm>

namespace cr::cursor {
namespace {

Q_LOGGING_CATEGORY(cursorLog, "cr.cursor")

bool isWorkbench(const cdp::Target &target)
{
    return target.type == "page" && target.url.contains("workbench");
}

struct ClickCall {
    QString method;
    QJsonValue argument;
    Error ifGone;
    Effect effect;
};

/// One evaluation finds, checks and clicks. It is never repeated, whatever comes back.
QCoro::Task<> clickInPage(CursorWindow *window, ClickCall click, Acted acted)
{
    const auto drawing = window->keepDrawingForCommand();
    auto call = window->page().callScript(click.method, click.argument);
    const Result<QJsonValue> reply = co_await call;

    const QString verdict = reply ? reply->toString() : QString();
    if (!reply && reply.error().code == cdp::failure::notSent)
        acted(Error{code::unavailable, "Cursor cannot be reached, so nothing was clicked. Try again."});
    else if (verdict == "gone")
        acted(click.ifGone);
    else if (verdict == "changed")
        acted(
            Error{code::stale, "The card has changed in Cursor, so nothing was clicked. Look at it again."});
    else if (verdict == "ambiguous")
        acted(Error{code::ambiguous, "More than one button fits, so nothing was clicked. Do it in Cursor."});
    else
        acted(click.effect);
}

} // namespace

CursorSource::CursorSource(Hub &hub, PageScript script, const Settings &settings)
    : m_hub(hub), m_script(std::move(script)), m_endpoint(settings.cdpUrl),
      m_pollInterval(settings.pollInterval), m_discovery(settings.cdpUrl)
{
    connect(&m_discovery, &cdp::Discovery::listed, this, &CursorSource::onTargetsListed);
    connect(&m_discovery, &cdp::Discovery::failed, this, &CursorSource::onDiscoveryFailed);
}

void CursorSource::sendPrompt(PromptJob job)
{
    const auto window = reach(job.chatId);
    if (window)
        typeAndSubmit(**window, std::move(job));
    else
        job.finish({PromptAttempt::End::Postponed, window.error().message});
}

void CursorSource::stop(const QString &chatId, Acted acted)
{
    const auto window = reach(chatId);
    if (!window) {
        acted(window.error());
        return;
    }
    const auto hasStopped = [](const MirroredChat &chat) { return !isWorking(chat.facts()); };
    clickInPage(*window,
                {"stop",
                 chatId,
                 {code::notRunning, "Cursor shows no Stop button, so nothing was clicked."},
                 whenOnScreen(chatId, hasStopped)},
                std::move(acted));
}

void CursorSource::answer(const Request &request, const Action &action, Acted acted)
{
    const Error gone{code::stale, "That request is no longer on screen in Cursor, so nothing was clicked."};
    const auto window = reach(request.chatId);
    const ElementPtr card = window ? (*window)->chat(request.chatId)->card(request.key) : nullptr;
    if (!card) {
        acted(window ? gone : window.error());
        return;
    }
    const RunCommand &command = *card->as<RunCommand>();
    const QJsonObject shown{{"chat", request.chatId},           {"id", card->id},
                            {"toolCallId", command.toolCallId}, {"description", command.description},
                            {"command", request.command},       {"label", action.label},
                            {"type", pageNameOf(action.type)}};
    const auto hasResolved = [card](const MirroredChat &chat) { return chat.hasResolved(*card); };
    clickInPage(*window, {"answer", shown, gone, whenOnScreen(request.chatId, hasResolved)},
                std::move(acted));
}

void CursorSource::onTargetsListed(const QList<cdp::Target> &targets)
{
    QStringList listedIds;
    for (const cdp::Target &target : targets) {
        if (!isWorkbench(target))
            continue;
        listedIds.append(target.id);
        const auto known = std::ranges::find(m_windows, target.id, &CursorWindow::id);
        if (known == m_windows.end())
            attach(target);
        else
            (*known)->retitle(target.title);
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
                      [&orphans](const auto &window) { orphans += window->chatIds(); });
        m_windows.erase(gone, m_windows.end());
        for (const QString &chatId : std::as_const(orphans))
            publishChat(chatId);
    }
    publishWindows();
}

void CursorSource::onDiscoveryFailed(const Error &error)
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

void CursorSource::attach(const cdp::Target &target)
{
    CursorWindow *window =
        m_windows.emplace_back(std::make_unique<CursorWindow>(target, m_script, m_pollInterval)).get();
    connect(window, &CursorWindow::chatChanged, this, &CursorSource::publishChat);
    connect(window, &CursorWindow::chatNamed, &m_hub.roster, &Roster::merge);
    connect(window, &CursorWindow::changed, this, [this, window] {
        for (const QString &chatId : window->chatIds())
            publishChat(chatId);
        if (!window->isOpen()) {
            m_whyAbsent = "The connection to Cursor is lost.";
            m_discovery.refresh();
        }
        publishWindows();
    });
}

void CursorSource::publishWindows()
{
    QList<Window> windows;
    for (const auto &window : m_windows) {
        if (!window->isOpen())
            continue;
        windows.append(window->describe());
        if (window->isLive() && windows.last().activeChatId.isEmpty())
            windows.last().health = window->healthWithoutChat();
    }
    const Health connection = windows.isEmpty() ? Health{Health::State::Disconnected, m_whyAbsent} : Health();
    if (connection != m_hub.roster.connection())
        qCInfo(cursorLog).noquote() << (windows.isEmpty() ? m_whyAbsent : QString("Connected to Cursor."));
    m_hub.roster.setWindows(windows);
    m_hub.roster.setConnection(connection);
}

void CursorSource::publishChat(const QString &chatId)
{
    CursorWindow *window = windowOf(chatId);
    if (!window) {
        m_hub.inbox.post(this, chatId, {});
        m_hub.roster.remove(chatId);
        return;
    }
    const auto snapshot = window->chat(chatId)->snapshot(window->describe(), m_hub.inbox);
    m_hub.inbox.post(this, chatId, snapshot.requests);
    m_hub.roster.put(this, snapshot.chat, snapshot.messages);
}

CursorWindow *CursorSource::windowOf(const QString &chatId) const
{
    const Chat *published = m_hub.roster.chat(chatId);
    const auto rank = [&](CursorWindow &window) {
        const bool isLive = window.isLive();
        return std::tuple(isLive && window.chat(chatId)->isOnScreen(), window.isOpen(),
                          published && published->windowId == window.id());
    };
    CursorWindow *best = nullptr;
    for (const auto &window : m_windows) {
        if (window->chat(chatId) && (!best || rank(*window) > rank(*best)))
            best = window.get();
    }
    return best;
}

Result<CursorWindow *> CursorSource::reach(const QString &chatId) const
{
    CursorWindow *window = windowOf(chatId);
    if (window && !window->isLive())
        return Error{code::unavailable, window->describe().health.detail};
    if (!window || !window->chat(chatId)->isOnScreen())
        return Error{code::unavailable, "That chat is not on screen in Cursor. Open it there."};
    return window;
}

Effect CursorSource::whenOnScreen(const QString &chatId, std::function<bool(const MirroredChat &)> test) const
{
    return [this, chatId, test = std::move(test)] {
        const QString currentId = m_hub.roster.resolve(chatId);
        const auto window = reach(currentId);
        return window && test(*(*window)->chat(currentId));
    };
}

} // namespace cr::cursor
