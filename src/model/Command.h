#pragma once

#include "base/Result.h"

#include <QDateTime>
#include <QStringList>

namespace cr {

/// The stable codes of outcomes. docs/protocol.md says what each means.
namespace code {
inline constexpr char ambiguous[] = "ambiguous";
inline constexpr char badRequest[] = "bad_request";
inline constexpr char blocked[] = "blocked";
inline constexpr char discarded[] = "discarded";
inline constexpr char inProgress[] = "in_progress";
inline constexpr char inputFailed[] = "input_failed";
inline constexpr char draftInTheWay[] = "draft_in_the_way";
inline constexpr char noChat[] = "no_chat";
inline constexpr char nothingOlder[] = "nothing_older";
inline constexpr char notConfirmed[] = "not_confirmed";
inline constexpr char notNow[] = "not_now";
inline constexpr char notRunning[] = "not_running";
inline constexpr char outboxFull[] = "outbox_full";
inline constexpr char queued[] = "queued";
inline constexpr char stale[] = "stale";
inline constexpr char unavailable[] = "unavailable";
inline constexpr char unknown[] = "unknown";
inline constexpr char unknownChat[] = "unknown_chat";
inline constexpr char unknownChoice[] = "unknown_choice";
inline constexpr char unknownPrompt[] = "unknown_prompt";
inline constexpr char unknownWindow[] = "unknown_window";
inline constexpr char unsupported[] = "unsupported";
inline constexpr char userTyping[] = "user_typing";
inline constexpr char wrongAction[] = "wrong_action";
} // namespace code

struct Image {
    QString name;
    QString mimeType;
    QByteArray bytes;
};

struct SendPrompt {
    QString text;
    QList<Image> images;
    QString editHandle; ///< Set to replace a prompt in the agent's own queue: the handle of its Edit.
    /// For a sender with a queue of its own: it goes to an idle agent at the first try, after every prompt of
    /// a person's, or leaves the outbox with `notNow`, `unavailable` or `inputFailed`.
    bool onlyIfIdle = false;
};

/// Presses the action that `handle` stands for.
struct Answer {
    enum class Intent { Any, Approve, Reject };

    QString handle;
    Intent intent = Intent::Any;
    QString requestId; ///< Optional: the request that the client believes it answers.
    QString text;      ///< For a question's free-text option.
};

/// Approves each of the requests that the client was shown.
struct ApproveAll {
    QStringList handles;
};

/// Something done to a chat or a window that is bound to no text.
struct Operation {
    enum class Kind {
        Stop,
        Reveal,
        NewChat,
        ListModes,
        SetMode,
        ListModels,
        SetModel,
        SetToggle,
        ListJobs,
        LoadOlder
    };

    Kind kind = Kind::Stop;
    QString choice; ///< The id or label of the mode, model or toggle.
    QString planId; ///< Use this plan's model menu, not the chat's.
    bool turnOn = false;
};

struct DiscardPrompt {
    QString promptId;
};

struct Command {
    QString id;     ///< Chosen by the client. A repeated id is never carried out again.
    QString actor;  ///< Who asked, for the event log.
    QString chatId; ///< May be empty for an answer, whose handle names its chat.
    std::variant<SendPrompt, Answer, ApproveAll, Operation, DiscardPrompt> what;
    QString windowId;    ///< For an operation that needs no chat.
    QString actorId;     ///< The device, whose prompts are withdrawn if it is revoked.
    QDateTime writtenAt; ///< For a prompt that was held up on its way here, and has waited since.
};

struct Outcome {
    bool ok = false;
    QString code;
    QString message;

    static Outcome done() { return {true, {}, {}}; }
    static Outcome failed(const Error &error) { return {false, error.code, error.message}; }

    bool operator==(const Outcome &) const = default;
};

/// A prompt that has not been delivered, as clients see it.
struct OutboxEntry {
    enum class State { Queued, Held, Sending, Failed, Unknown };

    QString commandId;
    QString chatId;
    QString text;
    State state = State::Queued;
    QString reason;
    QString draft;       ///< The desktop draft that is in its way.
    QString steerHandle; ///< Of the action that puts it into the running turn, if that can be done.

    bool operator==(const OutboxEntry &) const = default;
};

} // namespace cr
