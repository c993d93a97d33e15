#include "sources/cursor/screen/NudgeFlow.h"

namespace cr::cursor {
namespace {
constexpr int toTheEdge = 100'000;
}

NudgeFlow::NudgeFlow(ScreenInput screenInput, QString tesseract, ScreenJob job,
                     const std::atomic_bool &isCancelled)
    : m_screenInput(std::move(screenInput)), m_tesseract(std::move(tesseract)), m_job(std::move(job)),
      m_isCancelled(isCancelled)
{
}

Result<> NudgeFlow::prepare()
{
    if (auto taken = m_screenInput.takeWindowOf(m_job.project); !taken)
        return taken;
    QElapsedTimer scanning;
    scanning.start();
    if (auto seen = look(); !seen)
        return seen;
    m_report.scanTime = std::chrono::milliseconds(scanning.elapsed());
    m_report.roles = m_layout.roles();

    const auto tab = m_layout.tabOf(m_job.role);
    if (!tab)
        return tab.error();
    const auto before = m_layout.activeTab();
    if (!before || before->box != tab->box) {
        m_roleBefore = before ? before->title.name : QString();
        if (auto switched = switchTo(m_job.role); !switched)
            return switched;
    }
    if (m_job.text.isEmpty())
        return {};
    const Result<> ready = checkReady();
    return ready ? typeNudge() : ready;
}

/// The first word goes alone. It has no space, which would press a button if the click had missed.
Result<> NudgeFlow::typeNudge()
{
    const QRect input = m_input = m_layout.emptyInput().value_or(QRect());
    const int line = input.height();
    // A full input grows upwards, or in an empty chat downwards.
    const QRect aroundInput(input.left() - line, input.top() - 12 * line, toTheEdge, 25 * line);
    const QString firstWord = m_job.text.section(u' ', 0, 0);
    Result<> step = m_screenInput.canType(m_job.text)
                        ? clickUnchanged(input)
                        : Error{code::unavailable, "The nudge cannot be typed: a modifier or Caps Lock is "
                                                   "on, or the keyboard's layout lacks a character."};
    if (step)
        step = typeAndCheck(firstWord, input.adjusted(-line, -line / 2, line, line / 2));
    if (!step)
        return step;
    step = typeAndCheck(m_job.text.mid(firstWord.size()), aroundInput);
    if (step || step.error().code != code::inputFailed || !m_layout.emptyInput())
        return step;
    m_typed.clear();
    return Error{code::notConfirmed,
                 "The input was emptied while the nudge was typed, so a part may have been sent."};
}

Result<> NudgeFlow::send()
{
    Result<> step = checkRoleIsShown();
    if (step)
        step = m_screenInput.type("\n");
    if (!step)
        return step;
    m_typed.clear();
    const Error unconfirmed{
        code::notConfirmed,
        "Enter was pressed, but the nudge cannot be seen in the chat. Check it in Cursor."};
    const QRect chat(m_input.left() - 4 * m_input.height(), 0, toTheEdge, toTheEdge);
    const auto checkSent = [&] {
        return m_layout.emptyInput() && m_layout.shows(m_job.text, chat) ? Result<>() : unconfirmed;
    };
    return lookFor(checkSent) ? Result<>() : unconfirmed;
}

ScreenReport NudgeFlow::finish(const Result<> &result)
{
    m_report.outcome = result ? Outcome::done() : Outcome::failed(result.error());
    eraseTyped();
    // A list in order of recency may have moved since it was read.
    if (!m_roleBefore.isEmpty() && !clickTabOf(m_roleBefore) && look())
        static_cast<void>(clickTabOf(m_roleBefore)); // If it stays, nothing is lost.
    m_screenInput.letGo();
    return m_report;
}

Result<> NudgeFlow::look()
{
    const auto picture = m_screenInput.capture();
    const auto words = picture ? readWords(m_tesseract, *picture, m_isCancelled) : picture.error();
    if (!words)
        return words.error();
    m_layout = OcrLayout(*picture, *words);
    return {};
}

Result<> NudgeFlow::switchTo(const QString &role)
{
    const Result<> clicked = clickTabOf(role);
    return clicked ? lookFor([this] { return checkRoleIsShown(); }) : clicked;
}

/// Twice, since Cursor may be slow to draw.
Result<> NudgeFlow::lookFor(const std::function<Result<>()> &check)
{
    Result<> step;
    for (int looks = 0; looks < 2; ++looks) {
        if (step = look(); !step)
            break;
        if (step = check(); step)
            break;
    }
    return step;
}

Result<> NudgeFlow::clickTabOf(const QString &role)
{
    if (m_layout.hasTabsInColumn() && m_layout.showsRequest())
        return Error{code::notNow, "A request is on screen, and its options could be taken for the roles."};
    const auto tab = m_layout.tabOf(role);
    return tab ? clickUnchanged(tab->box) : tab.error();
}

Result<> NudgeFlow::checkReady() const
{
    if (m_layout.showsRequest())
        return Error{code::notNow, "The agent is waiting for you."};
    if (m_layout.showsBusy(*m_layout.tabOf(m_job.role)))
        return Error{code::notNow, "The agent is busy."};
    if (!m_layout.emptyInput())
        return Error{code::notNow, "No empty input can be seen, so it may hold a draft."};
    return {};
}

/// Reading took seconds, so what is there now is compared with what was read.
Result<> NudgeFlow::clickUnchanged(const QRect &box)
{
    const auto now = m_screenInput.capture();
    if (!now)
        return now.error();
    if (!m_layout.isUnchangedIn(*now, box))
        return Error{code::notNow, "The window changed while it was being read, so nothing was clicked."};
    return m_screenInput.click(box.center());
}

Result<> NudgeFlow::checkRoleIsShown()
{
    const auto now = m_screenInput.capture();
    if (!now)
        return now.error();
    const auto tab = m_layout.tabOf(m_job.role);
    const auto active = m_layout.activeTabIn(*now);
    if (!tab || !active || active->box != tab->box || !m_layout.isUnchangedIn(*now, tab->box))
        return Error{code::unavailable,
                     QString("The screen does not show for certain that %1's chat is open.").arg(m_job.role)};
    return {};
}

Result<> NudgeFlow::typeAndCheck(const QString &part, const QRect &area)
{
    Result<> step = checkRoleIsShown();
    if (step) {
        m_typed += part;
        step = m_screenInput.type(part);
    }
    const auto checkTyped = [&]() -> Result<> {
        if (m_layout.emptyInput() || !m_layout.shows(m_typed, area))
            return Error{code::inputFailed,
                         "What was typed cannot be seen in the chat's input, so it was not sent."};
        return {};
    };
    if (step)
        step = lookFor(checkTyped);
    // There Enter would answer it.
    if (step && m_layout.showsRequest())
        return Error{code::notNow, "The agent is waiting for you."};
    return step;
}

/// In another chat the keys would eat its draft.
void NudgeFlow::eraseTyped()
{
    if (!m_typed.isEmpty() && checkRoleIsShown())
        static_cast<void>(m_screenInput.type(
            QString(std::exchange(m_typed, {}).size(), u'\b'))); // What is left counts as a draft.
}

} // namespace cr::cursor
