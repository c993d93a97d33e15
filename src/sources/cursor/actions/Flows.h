#pragma once

#include "ports/ChatSource.h"
#include "sources/cursor/actions/ChatDriver.h"

// The steps by which each command is carried out. A flow retries its checks, but never a click.
// It ends with an error if nothing was done, and otherwise with the effect to wait for.
namespace cr::cursor {

/// Presses one button of an offer; `typed` then goes into that option's text box.
QCoro::Task<Result<EffectCheck>> answerFlow(ChatDriver driver, ButtonGroup offer, Action action,
                                            QString typed);

QCoro::Task<Result<EffectCheck>> operationFlow(ChatDriver driver, Operation operation);
/// The operations that open a menu. It is closed again whatever happens.
QCoro::Task<Result<EffectCheck>> menuFlow(ChatDriver driver, Operation operation);

/// Types the prompt into its chat's input, reads it back, and presses Enter once. A draft that the job may
/// set aside is put back afterwards. `replaced` is the queued prompt that this one is an edit of.
QCoro::Task<> sendPromptFlow(ChatDriver driver, PromptJob job, std::optional<ButtonGroup> replaced);

QCoro::Task<Result<Image>> pictureFlow(ChatDriver driver);

Error offerIsGone();
Error nothingOlder();

/// What the page is told, to find the offer again and compare it.
QJsonObject describeShown(const QString &chatId, const ButtonGroup &offer, const Action &action);

} // namespace cr::cursor
