#pragma once

/// The stable codes of errors and outcomes. docs/protocol.md says what those mean that a client can get.
namespace cr::code {
inline constexpr char ambiguous[] = "ambiguous";
inline constexpr char badCode[] = "bad_code";
inline constexpr char badRequest[] = "bad_request";
inline constexpr char badSubscription[] = "bad_subscription";
inline constexpr char blocked[] = "blocked";
inline constexpr char damagedFile[] = "damaged_file";
inline constexpr char dataDirInUse[] = "data_dir_in_use";
inline constexpr char discarded[] = "discarded";
inline constexpr char draftInTheWay[] = "draft_in_the_way";
inline constexpr char inProgress[] = "in_progress";
inline constexpr char inputFailed[] = "input_failed";
inline constexpr char keychainLocked[] = "keychain_locked";
inline constexpr char modelFailed[] = "model_failed";
inline constexpr char noChat[] = "no_chat";
inline constexpr char noModel[] = "no_model";
inline constexpr char notConfirmed[] = "not_confirmed";
inline constexpr char notNow[] = "not_now";
inline constexpr char notPaired[] = "not_paired";
inline constexpr char notRunning[] = "not_running";
inline constexpr char nothingOlder[] = "nothing_older";
inline constexpr char operatorLimit[] = "operator_limit";
inline constexpr char outboxFull[] = "outbox_full";
inline constexpr char paused[] = "paused";
inline constexpr char queued[] = "queued";
inline constexpr char stale[] = "stale";
inline constexpr char stopped[] = "stopped";
inline constexpr char storage[] = "storage";
inline constexpr char tooManyCommands[] = "too_many_commands";
inline constexpr char tooManyGuesses[] = "too_many_guesses";
inline constexpr char tooManyQuestions[] = "too_many_questions";
inline constexpr char unavailable[] = "unavailable";
inline constexpr char unknownChat[] = "unknown_chat";
inline constexpr char unknownChoice[] = "unknown_choice";
inline constexpr char unknownDevice[] = "unknown_device";
inline constexpr char unknownOperator[] = "unknown_operator";
inline constexpr char unknownPrompt[] = "unknown_prompt";
inline constexpr char unknownWindow[] = "unknown_window";
inline constexpr char unknown[] = "unknown";
inline constexpr char unsupported[] = "unsupported";
inline constexpr char userTyping[] = "user_typing";
inline constexpr char wrongAction[] = "wrong_action";
} // namespace cr::code
