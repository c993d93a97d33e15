#pragma once

#include "sources/cursor/screen/OcrLayout.h"
#include "sources/cursor/screen/ScreenInput.h"

namespace cr::cursor {

/// The steps of one job on the screen. Each blocks for seconds. It clicks only a role's tab and an empty
/// input.
class NudgeFlow
{
public:
    NudgeFlow(ScreenInput screenInput, QString tesseract, ScreenJob job, const std::atomic_bool &isCancelled);

    /// Confirms the window, brings the role on screen, and types the text if there is one.
    Result<> prepare();
    /// Presses Enter, and looks for the text in the chat.
    Result<> send();
    /// Takes back what was typed and not sent.
    void eraseTyped();
    /// Does that, and goes back to the role that was on screen.
    ScreenReport finish(const Result<> &result);

private:
    Result<> look();
    Result<> lookFor(const std::function<Result<>()> &check);
    Result<> switchTo(const QString &role);
    Result<> clickTabOf(const QString &role);
    Result<> checkReady() const;
    Result<> typeNudge();
    Result<> clickUnchanged(const QRect &box);
    Result<> checkRoleIsShown();
    Result<> typeAndCheck(const QString &part, const QRect &area);

    ScreenInput m_screenInput;
    QString m_tesseract;
    ScreenJob m_job;
    const std::atomic_bool &m_isCancelled;
    OcrLayout m_layout{{}, {}};
    ScreenReport m_report;
    QString m_roleBefore; ///< Empty if there is none to go back to.
    QString m_typed;
    QRect m_input; ///< Where its placeholder was.
};

} // namespace cr::cursor
