#pragma once

#include "ports/RequestOwner.h"
#include "sources/cursor/CursorWindow.h"

#include <QPointer>

namespace cr {
class Roster;
}

namespace cr::cursor {

/// A flow's hold on one chat in one window. The window may die at any await; every call then fails.
/// From its first action on, it keeps the window drawing.
class ChatDriver
{
public:
    using Test = std::function<bool(const TrackedChat &)>;

    ChatDriver(CursorWindow &window, const Roster &roster, QString chatId);

    /// Follows a provisional id to the real one.
    QString chatId() const;
    /// Null if the chat or its window is gone.
    TrackedChat *chat() const;
    CursorWindow *window() const { return m_window; }
    Page *page() const { return m_window ? &m_window->page() : nullptr; }
    QJsonObject chatArgument() const { return {{"chat", chatId()}}; }

    void keepDrawing();
    /// Tells the hub of something that the flow has written into chat().
    void publish() const;

    /// Null if the script could not be reached.
    QCoro::Task<QJsonValue> call(QString method, QJsonValue argument = {}) const;
    /// Has the script find, check and click, with real mouse input where it asks for that.
    /// An error means that nothing was clicked. Until the page has said that it was, no effect() holds:
    /// someone at the desk may be what changes the chat.
    QCoro::Task<Result<>> click(QString method, QJsonValue argument, Error ifGone);
    QCoro::Task<> sendMouse(QJsonObject event) const;

    /// For a click that has no bearing on this driver's effects.
    ChatDriver aside() const;
    /// Holds with `effect`, unless the last click is in doubt.
    EffectCheck ifClicked(EffectCheck effect) const;
    /// Holds once the chat is on screen and passes the test.
    EffectCheck effect(Test test) const;
    /// Calls the script's `method` until `accepts` takes its answer, time is up, or the window is gone.
    QCoro::Task<bool> poll(QString method, std::function<bool(const QJsonValue &)> accepts,
                           std::chrono::milliseconds timeout) const;
    /// Looks at the page until `condition` holds or time is up.
    QCoro::Task<bool> waitFor(EffectCheck condition, std::chrono::milliseconds timeout) const;

    /// Switches to the chat's tab if need be, and scrolls to its end if asked.
    QCoro::Task<Result<>> bringOnScreen(bool scrollToEnd);

private:
    QCoro::Task<Result<QJsonValue>> callToClick(QString method, QJsonValue argument);

    QPointer<CursorWindow> m_window;
    const Roster *m_roster;
    QString m_chatId;
    std::shared_ptr<void> m_drawing;
    std::shared_ptr<bool> m_isClickInDoubt = std::make_shared<bool>(false); ///< Shared by all copies.
};

} // namespace cr::cursor
