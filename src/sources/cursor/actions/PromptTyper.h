#pragma once

#include "model/Command.h"
#include "sources/cursor/actions/ChatDriver.h"

namespace cr::cursor {

/// A chat's input, as resources/page/act/prompt-input.js describes it.
struct InputState {
    /// What the page did with the keystroke announced last.
    enum class Verdict { Waiting, Passed, Blocked };

    bool isThere = false;
    QString text;
    int images = 0;
    bool hasChips = false;
    bool hasPopup = false;
    bool isUserTyping = false;
    Verdict verdict = Verdict::Waiting;

    bool hasAttachments() const { return images > 0 || hasChips; }
    bool isEmpty() const { return isThere && text.trimmed().isEmpty() && !hasAttachments(); }
};

/// Types into one chat's input. The page checks each keystroke as it arrives, and blocks it unless it goes
/// to that input and the input still reads what the caller saw. A page that is gone reads as no input.
class PromptTyper
{
public:
    enum class Key { Enter, ControlEnter, Backspace, Escape };
    using Condition = std::function<bool(const InputState &)>;

    explicit PromptTyper(ChatDriver driver);

    /// Has the script's `method` choose the input that the calls below work on, without touching it.
    QCoro::Task<InputState> hold(QString method, QJsonObject which);
    /// Gives the focus back to where it was.
    void release();

    /// Reads the input until `condition` holds, a keystroke is blocked, the input is gone, or time is up.
    QCoro::Task<InputState> waitUntil(Condition condition, std::chrono::milliseconds timeout);

    /// These return what the input reads afterwards.
    QCoro::Task<InputState> clear(InputState seen);
    QCoro::Task<InputState> insert(InputState seen, QString text);

    QCoro::Task<InputState> attach(InputState seen, Image image);

    /// False if the key was certainly not sent.
    QCoro::Task<bool> press(InputState seen, Key key, bool selectAll = false);

private:
    ChatDriver m_driver;
};

/// Down and up. The key must have been announced to the page.
QFuture<cdp::Reply> pressKey(Page &page, PromptTyper::Key key);

/// Whether an input reads `wanted`. Editors drop a last newline, and may write any space as a no-break one.
bool reads(const InputState &input, const QString &wanted);

} // namespace cr::cursor
