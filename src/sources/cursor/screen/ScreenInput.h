#pragma once

#include "platform/Screen.h"

#include <QElapsedTimer>

namespace cr::cursor {

/// Tells the user's input from ours, which the system counts alike. It is kept from one job to the next.
class UserIdleTimer
{
public:
    /// Since the user's last input.
    std::chrono::milliseconds length(Screen &screen);
    void noteOwnInput() { m_sinceOwnInput.start(); }

private:
    QElapsedTimer m_sinceOwnInput;
    QElapsedTimer m_sinceAsked;
    std::chrono::milliseconds m_lengthThen{0};
};

/// Works in one window of Cursor, and before each move makes sure that the user is still away and that the
/// window is still in front. Places are in that window.
class ScreenInput
{
public:
    ScreenInput(std::unique_ptr<Screen> screen, UserIdleTimer &idleTimer,
                std::chrono::milliseconds minIdleTime);

    Result<> takeWindowOf(const QString &project);
    /// Puts the pointer and the focus back, unless the user has returned.
    void letGo();

    Result<GreyPicture> capture();
    Result<> click(QPoint place);
    bool canType(const QString &text) { return m_screen->canType(text); }
    /// On failure, a part may have been typed.
    Result<> type(const QString &text);

private:
    Result<> checkUserIsAway();
    Result<> checkWindow();
    void moveTo(QPoint point);
    /// Out of the way, so that no tab is lit by it.
    void park();

    std::unique_ptr<Screen> m_screen;
    UserIdleTimer &m_idleTimer;
    std::chrono::milliseconds m_minIdleTime;
    quintptr m_window = 0;
    QRect m_area;
    quintptr m_foregroundBefore = 0;
    QPoint m_pointerBefore;
    std::optional<QPoint> m_pointer; ///< Where we have put it.
};

} // namespace cr::cursor
