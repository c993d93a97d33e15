#include "sources/cursor/CursorWindow.h"

#include "sources/cursor/ProjectName.h"

#include <QPointer>

#include <algorithm>

using namespace std::chrono_literals;

namespace cr::cursor {
namespace {

constexpr qsizetype mostChatsOffScreen = 20;
constexpr std::chrono::milliseconds idAppearsWithin = 10s;
/// Long enough for a turn's last rows to be drawn.
constexpr std::chrono::milliseconds keepDrawingAfterwards = 2s;

bool isProvisional(const QString &chatId)
{
    return chatId.startsWith("new:");
}

} // namespace

CursorWindow::CursorWindow(const cdp::Target &target, const PageScript &script,
                           std::chrono::milliseconds pollInterval)
    : m_target(target), m_page(target.socketUrl, script, pollInterval)
{
    connect(&m_page, &Page::stateChanged, this, &CursorWindow::changed);
    connect(&m_page, &Page::reported, this, &CursorWindow::apply);
    connect(&m_page, &Page::restarted, this, [this] { m_needsFirstDraw = true; });

    m_stopDrawing.setSingleShot(true);
    m_stopDrawing.setInterval(keepDrawingAfterwards);
    connect(&m_stopDrawing, &QTimer::timeout, this, [this] { m_page.emulateFocus(false); });
}

Window CursorWindow::describe() const
{
    return {m_target.id, projectName(m_page.workspace(), m_target.title), m_target.url, m_activeChatId,
            health()};
}

Health CursorWindow::healthWithoutChat() const
{
    if (m_isAgentsWindow)
        return {Health::State::Unreadable,
                "This version cannot read Cursor's Agents window. Open the chat in an editor window."};
    return {Health::State::Unreadable,
            "No agent chat is on screen in this window. Open one in Cursor; if one is "
            "open, we cannot read this Cursor version, so update CursorRemote."};
}

QStringList CursorWindow::chatIds() const
{
    QStringList ids;
    for (const auto &[chatId, chat] : m_chats)
        ids.append(chatId);
    return ids;
}

MirroredChat *CursorWindow::chat(const QString &chatId)
{
    const auto found = m_chats.find(chatId);
    return found == m_chats.end() ? nullptr : &found->second;
}

void CursorWindow::retitle(const QString &title)
{
    if (std::exchange(m_target.title, title) != title)
        emit changed();
}

std::shared_ptr<void> CursorWindow::keepDrawingForCommand()
{
    ++m_commandsUnderWay;
    updateDrawing();
    return {this, [self = QPointer(this)](void *) {
                if (!self)
                    return;
                --self->m_commandsUnderWay;
                self->updateDrawing();
            }};
}

void CursorWindow::apply(const Report &report)
{
    QStringList changedIds = retireChatsNotIn(report.chatsOnScreen);
    for (const ChatChange &change : report.changes) {
        m_chats.try_emplace(change.key, change.key).first->second.apply(change);
        m_offScreen.removeOne(change.key);
        changedIds.append(change.key);
    }
    // While we emulate focus the page says that it is visible.
    if (!m_page.isEmulatingFocus())
        m_isHidden = report.isHidden;
    updateDrawing();

    const QString active =
        report.chatsOnScreen.contains(m_activeChatId) ? m_activeChatId : report.chatsOnScreen.value(0);
    const bool overviewDiffers = active != m_activeChatId || report.isAgentsWindow != m_isAgentsWindow;
    m_activeChatId = active;
    m_isAgentsWindow = report.isAgentsWindow;

    for (const QString &chatId : std::as_const(changedIds)) {
        emit chatChanged(chatId);
        matchUnnamedChat(chatId);
    }
    if (overviewDiffers)
        emit changed();
}

/// Returns the chats that this changed or removed.
QStringList CursorWindow::retireChatsNotIn(const QStringList &onScreen)
{
    QStringList retired;
    const QStringList known = chatIds();
    for (const QString &chatId : known) {
        MirroredChat &mirrored = m_chats.at(chatId);
        if (onScreen.contains(chatId) || !mirrored.isOnScreen())
            continue;
        retired.append(chatId);
        if (isProvisional(chatId)) {
            m_unnamed = Unnamed{chatId, mirrored, known, QDeadlineTimer(idAppearsWithin)};
            m_chats.erase(chatId);
        } else {
            mirrored.leaveScreen();
            m_offScreen.append(chatId);
        }
    }
    while (m_offScreen.size() > mostChatsOffScreen) {
        retired.append(m_offScreen.takeFirst());
        m_chats.erase(retired.last());
    }
    return retired;
}

void CursorWindow::matchUnnamedChat(const QString &chatId)
{
    const MirroredChat *named = chat(chatId);
    if (!m_unnamed || !named || m_unnamed->deadline.hasExpired() || m_unnamed->knownBefore.contains(chatId) ||
        isProvisional(chatId) || !named->continues(m_unnamed->chat))
        return;
    const QString provisionalId = m_unnamed->provisionalId;
    m_unnamed.reset();
    emit chatNamed(provisionalId, chatId);
}

/// A page that believes it has the focus may hold back Cursor's own notifications, so this is kept short.
void CursorWindow::updateDrawing()
{
    const auto isActive = [](const auto &entry) { return entry.second.isActive(); };
    const bool isFirst = std::exchange(m_needsFirstDraw, false);
    const bool isNeeded = m_commandsUnderWay > 0 || (m_isHidden && std::ranges::any_of(m_chats, isActive));
    if (isNeeded || (isFirst && m_isHidden))
        m_page.emulateFocus(true);
    if (isNeeded)
        m_stopDrawing.stop();
    else if (m_page.isEmulatingFocus() && !m_stopDrawing.isActive())
        m_stopDrawing.start();
}

Health CursorWindow::health() const
{
    switch (m_page.state()) {
    case Page::State::Live:
        return {};
    case Page::State::Loading:
        return {Health::State::Stale, "This window of Cursor is loading."};
    case Page::State::NotAnswering:
        return {Health::State::Stale,
                "This window of Cursor is not answering, so this is how it was last seen."};
    case Page::State::Broken:
        return {Health::State::Unreadable, "Cannot read this window. " + m_page.problem()};
    case Page::State::Closed:
        break;
    }
    return {Health::State::Disconnected, "The connection to this window of Cursor is lost."};
}

} // namespace cr::cursor
