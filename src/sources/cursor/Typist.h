#pragma once

#include "sources/cursor/Page.h"

#include <QPointer>

namespace cr::cursor {

/// A chat's input, as resources/page/prompt-input.js describes it.
struct InputState {
    /// What the page did with the keystroke announced last.
    enum class Verdict { Waiting, Passed, Blocked };

    bool isThere = false;
    QString text;
    bool hasAttachments = false;
    bool hasPopup = false;
    bool isUserTyping = false;
    Verdict verdict = Verdict::Waiting;

    bool isEmpty() const { return isThere && text.trimmed().isEmpty() && !hasAttachments; }
};

/// Types into one chat's input. The page checks each keystroke as it arrives, and blocks it unless it goes
/// to that input and the input still reads what the caller saw. A page that is gone reads as no input.
class Typist
{
public:
    enum class Key { Enter, ControlEnter, Backspace };
    using Condition = std::function<bool(const InputState &)>;

    explicit Typist(Page &page);

    /// Makes the chat's input the one that the calls below work on, without touching it.
    QCoro::Task<InputState> hold(QString chatId);
    /// Gives the focus back to where it was.
    void release();

    /// Reads the input until `condition` holds, a keystroke is blocked, the input is gone, or time is up.
    QCoro::Task<InputState> waitUntil(Condition condition, std::chrono::milliseconds patience);

    /// These return what the input reads afterwards.
    QCoro::Task<InputState> clear(InputState seen);
    QCoro::Task<InputState> insert(InputState seen, QString text);

    /// False if the key was certainly not sent.
    QCoro::Task<bool> press(InputState seen, Key key, bool selectAll = false);

private:
    QCoro::Task<QJsonValue> call(QString method, QJsonValue argument = {});

    QPointer<Page> m_page;
};

/// Whether an input reads `wanted`. Editors drop a last newline, and may write any space as a no-break one.
bool reads(const InputState &input, const QString &wanted);

} // namespace cr::cursor
