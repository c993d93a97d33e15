#pragma once

#include "base/Result.h"

namespace cr {

/// The stable codes of outcomes. docs/protocol.md says what each means.
namespace code {
inline constexpr char ambiguous[] = "ambiguous";
inline constexpr char badRequest[] = "bad_request";
inline constexpr char discarded[] = "discarded";
inline constexpr char inProgress[] = "in_progress";
inline constexpr char inputFailed[] = "input_failed";
inline constexpr char noChat[] = "no_chat";
inline constexpr char notConfirmed[] = "not_confirmed";
inline constexpr char notRunning[] = "not_running";
inline constexpr char outboxFull[] = "outbox_full";
inline constexpr char queued[] = "queued";
inline constexpr char stale[] = "stale";
inline constexpr char unavailable[] = "unavailable";
inline constexpr char unknown[] = "unknown";
inline constexpr char unknownChat[] = "unknown_chat";
inline constexpr char unknownPrompt[] = "unknown_prompt";
inline constexpr char unknownWindow[] = "unknown_window";
inline constexpr char unsupported[] = "unsupported";
inline constexpr char wrongAction[] = "wrong_action";
} // namespace code

struct SendPrompt {
    QString text;
};

/// Presses the action that `handle` stands for.
struct Answer {
    enum class Intent { Any, Approve, Reject };

    QString handle;
    Intent intent = Intent::Any;
    QString requestId; ///< Optional: the request that the client believes it answers.
};

struct StopAgent {
};

struct DiscardPrompt {
    QString promptId;
};

struct Command {
    QString id;     ///< Chosen by the client. A repeated id is never carried out again.
    QString actor;  ///< Who asked, for the event log.
    QString chatId; ///< May be empty for an answer, whose handle names its chat.
    std::variant<SendPrompt, Answer, StopAgent, DiscardPrompt> what;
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
    QString draft; ///< The desktop draft that is in its way.

    bool operator==(const OutboxEntry &) const = default;
};

} // namespace cr
