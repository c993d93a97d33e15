#include "sources/cursor/screen/ScreenInput.h"

#include "model/Command.h"
#include "sources/cursor/launch/ProjectName.h"

#include <QDeadlineTimer>
#include <QJsonObject>
#include <QThread>

using namespace std::chrono_literals;

namespace cr::cursor {
namespace {

constexpr std::chrono::milliseconds inputArrivesWithin = 50ms;
constexpr unsigned long betweenMovesMs = 120;
constexpr unsigned long redrawsWithinMs = 400;

} // namespace

std::chrono::milliseconds UserIdleTimer::length(Screen &screen)
{
    // In this order, a delay between the two cannot make our input look like the user's.
    const std::chrono::milliseconds sinceOwn(m_sinceOwnInput.isValid() ? m_sinceOwnInput.elapsed() : 0);
    const std::chrono::milliseconds idle = screen.idleTime();
    const bool wasOurs = m_sinceOwnInput.isValid() && idle + inputArrivesWithin >= sinceOwn;
    m_lengthThen = wasOurs ? m_lengthThen + std::chrono::milliseconds(m_sinceAsked.elapsed()) : idle;
    m_sinceAsked.start();
    return m_lengthThen;
}

ScreenInput::ScreenInput(std::unique_ptr<Screen> screen, UserIdleTimer &idleTimer,
                         std::chrono::milliseconds minIdleTime)
    : m_screen(std::move(screen)), m_idleTimer(idleTimer), m_minIdleTime(minIdleTime)
{
}

Result<> ScreenInput::takeWindowOf(const QString &project)
{
    QList<Screen::Window> windows = m_screen->windows();
    windows.removeIf([&project](const Screen::Window &window) {
        return window.program != "cursor" || projectName({}, window.title) != project;
    });
    if (windows.size() != 1)
        return Error{code::unavailable,
                     windows.isEmpty() ? QString("Cursor has no window of %1 on this desktop.").arg(project)
                                       : QString("Cursor has more than one window named %1.").arg(project)};
    if (auto away = checkUserIsAway(); !away)
        return away;
    if (m_screen->isLocked())
        return Error{code::notNow, "The desktop is locked, so its screen cannot be used."};

    m_window = windows.first().id;
    m_foregroundBefore = m_screen->foreground();
    m_pointerBefore = m_screen->pointer();
    m_screen->raise(m_window);
    m_idleTimer.noteOwnInput();
    for (const QDeadlineTimer timeout(2s); m_screen->foreground() != m_window && !timeout.hasExpired();)
        QThread::msleep(20);
    QThread::msleep(redrawsWithinMs);
    m_area = m_screen->areaOf(m_window);
    auto ready = checkWindow();
    if (ready)
        park();
    return ready;
}

void ScreenInput::letGo()
{
    if (m_window == 0 || !checkUserIsAway())
        return;
    moveTo(m_pointerBefore);
    if (m_foregroundBefore != 0 && m_foregroundBefore != m_window)
        m_screen->raise(m_foregroundBefore);
    m_idleTimer.noteOwnInput();
}

Result<GreyPicture> ScreenInput::capture()
{
    if (const Result<> ready = checkWindow(); !ready)
        return ready.error();
    GreyPicture picture = m_screen->capture(m_area);
    if (picture.pixels.isEmpty())
        return Error{code::unavailable,
                     "Cursor's window cannot be captured. Move all of it onto the screen."};
    return picture;
}

Result<> ScreenInput::click(QPoint place)
{
    if (auto ready = checkWindow(); !ready)
        return ready;
    if (!m_screen->isOnTopAt(m_window, m_area.topLeft() + place))
        return Error{code::unavailable, "Another window lies over Cursor's, so nothing was clicked."};
    moveTo(m_area.topLeft() + place);
    // At a person's pace: a program may take a click that is followed at once by a move for a drag.
    QThread::msleep(betweenMovesMs);
    m_screen->click();
    m_idleTimer.noteOwnInput();
    QThread::msleep(betweenMovesMs);
    park();
    return {};
}

Result<> ScreenInput::type(const QString &text)
{
    constexpr qsizetype atATime = 16;
    for (qsizetype at = 0; at < text.size(); at += atATime) {
        if (auto ready = checkWindow(); !ready)
            return ready;
        m_screen->type(text.mid(at, atATime));
        m_idleTimer.noteOwnInput();
        QThread::msleep(redrawsWithinMs); // Only in such a gap can a key of the user's be told from ours.
    }
    return {};
}

Result<> ScreenInput::checkUserIsAway()
{
    if (m_idleTimer.length(*m_screen) < m_minIdleTime || (m_pointer && m_screen->pointer() != *m_pointer))
        return Error{code::notNow, "Someone is using the computer, so its screen is left alone."};
    return {};
}

Result<> ScreenInput::checkWindow()
{
    if (auto away = checkUserIsAway(); !away)
        return away;
    if (m_screen->foreground() != m_window || m_screen->areaOf(m_window) != m_area)
        return Error{code::unavailable, "Cursor's window did not come to the front, or did not stay there."};
    return {};
}

void ScreenInput::moveTo(QPoint point)
{
    m_screen->movePointer(point);
    m_pointer = point;
    m_idleTimer.noteOwnInput();
}

void ScreenInput::park()
{
    moveTo({m_area.center().x(), m_area.top() + 1});
    QThread::msleep(redrawsWithinMs);
}

} // namespace cr::cursor
