#include "sources/cursor/actions/Flows.h"

#include "sources/cursor/actions/PromptTyper.h"

using namespace std::chrono_literals;

// GCC 12 miscompiles temporaries inside a co_await expression, so each awaited thing has a name.
namespace cr::cursor {
namespace {

using End = PromptAttempt::End;

constexpr std::chrono::milliseconds inputClearsWithin = 5s;
/// A newline counts as all that Enter did only once it has stayed this long.
constexpr std::chrono::milliseconds newlineSettlesIn = 300ms;

std::optional<PromptAttempt> reasonToWait(const InputState &input, const QString &draftToSetAside)
{
    if (!input.isThere)
        return PromptAttempt{.end = End::Postponed,
                             .reason = "This chat shows no input box in Cursor.",
                             .waitsForDesk = true,
                             .isOutOfReach = true};
    if (input.isUserTyping)
        return PromptAttempt{End::Postponed, "Someone is typing in that window of Cursor."};
    if (input.hasAttachments())
        return PromptAttempt{End::Postponed,
                             "Cursor's input holds a draft with mentions or images, which we "
                             "could not put back. Send or clear it in Cursor.",
                             QString(), true};
    if (!input.isEmpty() && input.text != draftToSetAside)
        return PromptAttempt{End::Postponed,
                             "Cursor's input holds a draft. Send anyway sets it aside and puts it back.",
                             input.text, true};
    return std::nullopt;
}

/// Anywhere: after a paste of several lines, TipTap's caret is not always at the end.
bool onlyGainedNewline(const QString &before, const QString &after)
{
    const qsizetype at =
        std::mismatch(before.begin(), before.end(), after.begin(), after.end()).first - before.begin();
    return QString(before).insert(at, u'\n') == after;
}

class Flow
{
public:
    Flow(ChatDriver driver, PromptJob job, std::optional<ButtonGroup> replaced)
        : m_driver(std::move(driver)), m_typer(m_driver), m_job(std::move(job)),
          m_replaced(std::move(replaced))
    {
    }

    QCoro::Task<PromptAttempt> run()
    {
        if (!m_job.maySwitchChats && m_driver.chat() && !m_driver.chat()->isOnScreen())
            co_return PromptAttempt{End::Postponed};
        auto reaching = reachInput(false);
        std::optional<PromptAttempt> obstacle = co_await reaching;
        // Only now scroll to its end, where the prompt's row must be seen and nowhere else.
        if (!obstacle && m_driver.chat() && !m_driver.chat()->facts().endIsMounted) {
            auto scrolling = reachInput(true);
            obstacle = co_await scrolling;
        }
        if (obstacle)
            co_return *obstacle;
        const QString draft = m_input.isEmpty() ? QString() : m_input.text;
        if (!m_job.begin(draft))
            co_return PromptAttempt{End::Postponed};

        m_driver.keepDrawing();
        auto typing = type();
        const bool isTyped = co_await typing;
        bool maybeSent = false;
        if (isTyped) {
            auto submitting = submit();
            maybeSent = co_await submitting;
        }
        if (!maybeSent) {
            auto undoing = removeWhatWeTyped(draft);
            co_await undoing;
        }
        auto restoring = restore(draft);
        const bool draftIsBack = co_await restoring;
        co_return PromptAttempt{maybeSent ? End::Submitted : End::Failed, whyNotSent(), QString(), false,
                                !draftIsBack};
    }

    void release() { m_typer.release(); }

private:
    QString whyNotSent() const
    {
        QString reason = "The prompt could not be typed into Cursor's input, so it was not sent.";
        if (m_input.images > 0)
            reason += " Its images are still attached there; remove them in Cursor.";
        if (m_hasTakenFromQueue)
            reason +=
                " The prompt that it was to replace has left Cursor's queue, and read: " + m_replaced->text;
        return reason;
    }

    /// Nothing if the input is ready to be typed into.
    QCoro::Task<std::optional<PromptAttempt>> reachInput(bool scrollToEnd)
    {
        auto showing = m_driver.bringOnScreen(scrollToEnd);
        const Result<> shown = co_await showing;
        if (!shown) {
            const bool mayPass =
                shown.error().code == code::userTyping || shown.error().code == code::unavailable;
            co_return PromptAttempt{.end = mayPass ? End::Postponed : End::Failed,
                                    .reason = shown.error().message,
                                    .isOutOfReach = shown.error().code == code::unavailable};
        }
        if (m_job.onlyIfIdle) {
            auto asking = m_driver.call("looksBusy", m_driver.chatArgument());
            const QJsonValue looksBusy = co_await asking;
            if (looksBusy.toBool())
                co_return PromptAttempt{End::Postponed, "The agent is busy."};
        }
        auto holding = m_typer.hold("holdInput", m_driver.chatArgument());
        m_input = co_await holding;
        std::optional<PromptAttempt> obstacle = reasonToWait(m_input, m_job.draftToSetAside);
        if (obstacle && m_job.onlyIfIdle && !obstacle->draftInTheWay.isEmpty())
            obstacle->reason = "Its input holds a draft. Send or clear that in Cursor.";
        co_return obstacle;
    }

    QCoro::Task<bool> type()
    {
        auto clearing = m_typer.clear(m_input);
        m_input = co_await clearing;
        if (m_input.isEmpty() && m_replaced) {
            auto taking = takeFromQueue();
            const bool isTaken = co_await taking;
            if (!isTaken)
                co_return false;
        }
        if (!m_input.isEmpty())
            co_return false;
        // In one piece: Lexical drops all but the first line of text that is added to other text.
        auto inserting = m_typer.insert(m_input, m_job.text);
        m_input = co_await inserting;
        if (m_input.hasPopup && reads(m_input, m_job.text)) {
            // A closing "@word" or "/word" opens a menu that would take the Enter. Escape would skip a
            // pending command; a space is harmless.
            auto closing = m_typer.insert(m_input, " ");
            m_input = co_await closing;
        }
        for (const Image &image : std::as_const(m_job.images)) {
            if (!reads(m_input, m_job.text))
                break;
            auto attaching = m_typer.attach(m_input, image);
            m_input = co_await attaching;
        }
        co_return reads(m_input, m_job.text) && !m_input.hasChips && m_input.images == m_job.images.size();
    }

    /// Cursor's Edit moves a queued prompt into the input, where ours then takes its place.
    QCoro::Task<bool> takeFromQueue()
    {
        const auto edit = std::ranges::find(m_replaced->actions, QString("edit"), &Action::role);
        auto clicking =
            m_driver.click("answer", describeShown(m_driver.chatId(), *m_replaced, *edit), offerIsGone());
        const Result<> clicked = co_await clicking;
        m_hasTakenFromQueue = static_cast<bool>(clicked);
        auto moving = waitForChangeFrom(m_input.text, clicked ? inputClearsWithin : 0ms);
        co_await moving;
        if (!reads(m_input, m_replaced->text))
            co_return false;
        auto clearing = m_typer.clear(m_input);
        m_input = co_await clearing;
        co_return true;
    }

    /// False if the prompt was certainly not sent.
    QCoro::Task<bool> submit()
    {
        const QString typed = m_input.text;
        m_job.submitting();
        auto pressing = m_typer.press(m_input, PromptTyper::Key::Enter);
        const bool pressed = co_await pressing;
        auto waiting = waitForChangeFrom(typed, pressed ? inputClearsWithin : 0ms);
        co_await waiting;
        if (!pressed || m_input.verdict == InputState::Verdict::Blocked)
            co_return false;

        if (onlyGainedNewline(typed, m_input.text)) {
            auto settling = waitForChangeFrom(m_input.text, newlineSettlesIn);
            co_await settling;
        }
        if (onlyGainedNewline(typed, m_input.text)) {
            auto retrying = submitWithControlEnter(typed);
            co_await retrying;
        }
        co_return true;
    }

    /// For a Cursor that is set to send with a modifier.
    QCoro::Task<> submitWithControlEnter(QString typed)
    {
        auto erasing = m_typer.press(m_input, PromptTyper::Key::Backspace);
        co_await erasing;
        auto erased = waitForChangeFrom(m_input.text, inputClearsWithin);
        co_await erased;
        if (m_input.text != typed)
            co_return;
        auto pressing = m_typer.press(m_input, PromptTyper::Key::ControlEnter);
        co_await pressing;
        auto cleared = waitForChangeFrom(typed, inputClearsWithin);
        co_await cleared;
    }

    QCoro::Task<> waitForChangeFrom(QString text, std::chrono::milliseconds timeout)
    {
        auto waiting =
            m_typer.waitUntil([&text](const InputState &state) { return state.text != text; }, timeout);
        m_input = co_await waiting;
    }

    /// Unless someone at the desk has had a hand in it.
    QCoro::Task<> removeWhatWeTyped(QString draft)
    {
        const bool isOurs =
            m_input.text != draft && m_job.text.simplified().startsWith(m_input.text.simplified());
        if (!isOurs || m_input.isUserTyping)
            co_return;
        auto clearing = m_typer.clear(m_input);
        m_input = co_await clearing;
    }

    /// Only into an empty input: Cursor may yet send whatever else is there.
    QCoro::Task<bool> restore(QString draft)
    {
        if (!draft.isEmpty() && m_input.isEmpty()) {
            auto inserting = m_typer.insert(m_input, draft);
            m_input = co_await inserting;
        }
        co_return draft.isEmpty() || reads(m_input, draft);
    }

    ChatDriver m_driver;
    PromptTyper m_typer;
    PromptJob m_job;
    std::optional<ButtonGroup> m_replaced;
    bool m_hasTakenFromQueue = false;
    InputState m_input; ///< As last read.
};

} // namespace

QCoro::Task<> sendPromptFlow(ChatDriver driver, PromptJob job, std::optional<ButtonGroup> replaced)
{
    Flow flow(driver, job, replaced);
    auto running = flow.run();
    const PromptAttempt attempt = co_await running;
    flow.release();
    job.finish(attempt);
}

} // namespace cr::cursor
