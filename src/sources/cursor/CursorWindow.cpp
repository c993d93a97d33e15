#include "sources/cursor/CursorWindow.h"

#include "sources/cursor/disk/FolderUri.h"
#include "sources/cursor/launch/ProjectName.h"
#include "storage/KeyValueStore.h"

#include <QPointer>

using namespace std::chrono_literals;

namespace cr::cursor {
namespace {

/// Long enough for a turn's last rows to be drawn.
constexpr std::chrono::milliseconds keepDrawingAfterwards = 2s;

} // namespace

CursorWindow::CursorWindow(const cdp::Target &target, const Page::Options &options, Database &database)
    : m_target(target), m_page(target.socketUrl, options), m_database(database)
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
    const QString &title = m_chats.overview().title;
    const QJsonObject workspace = m_page.workspace();
    return {m_target.id,  projectName(workspace, title.isEmpty() ? m_target.title : title),
            m_target.url, m_chats.activeId(),
            health(),     workspace["isFile"].toBool() ? Folder() : folderAt(workspace)};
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

void CursorWindow::apply(const PageReport &report)
{
    const ChatSet::Changes changes = applyToChats(report);
    // While we emulate focus the page says that it is visible.
    if (!m_page.isEmulatingFocus())
        m_isHidden = m_chats.overview().isHidden;
    updateDrawing();

    for (const QString &chatId : changes.chatIds) {
        const TrackedChat *chat = m_chats.find(chatId);
        // changed() stands for every chat that is still here.
        if (!chat || !report.overview)
            emit chatChanged(chatId);
        // Whether a turn has ended without an answer is decided by time passing.
        if (chat && !chat->isSureOfLastTurn())
            QTimer::singleShot(TrackedChat::answerFollowsWithin + 50ms, Qt::PreciseTimer, this,
                               [this, chatId] { emit chatChanged(chatId); });
    }
    if (report.overview)
        emit changed();
    for (const auto &[provisionalId, chatId] : changes.named)
        emit chatNamed(provisionalId, chatId);
    if (report.overview && !report.overview->invalidEntry.isEmpty())
        emit selectorsRejected(report.overview->invalidEntry);
}

/// Which chat a tab stands for is stored, since after a restart nothing else would tell until it is opened.
ChatSet::Changes CursorWindow::applyToChats(const PageReport &report)
{
    if (!report.overview)
        return m_chats.apply(report);
    const QJsonObject workspace = m_page.workspace();
    const QString key = "tabs/" + workspace["authority"].toString() + workspace["path"].toString();
    if (std::exchange(m_tabsKey, key) != key)
        m_chats.restore(knownTabsIn(recall(m_database, key)));
    const QList<KnownTab> before = m_chats.knownTabs();
    ChatSet::Changes changes = m_chats.apply(report);
    // Windows with no folder cannot be told apart.
    if (m_chats.knownTabs() != before && !workspace["path"].toString().isEmpty())
        remember(m_database, key, toStoredText(m_chats.knownTabs()));
    return changes;
}

/// A page that believes it has the focus may hold back Cursor's own notifications, so this is kept short.
void CursorWindow::updateDrawing()
{
    const bool isFirst = std::exchange(m_needsFirstDraw, false);
    const bool isNeeded = m_commandsUnderWay > 0 || (m_isHidden && m_chats.isAnyActive());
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
