#pragma once

#include "frontends/telegram/text/Text.h"

#include <QStringList>

namespace cr::telegram {

/// HTML for sendMessage, one string for each message, all within Telegram's limits, with secrets masked.
/// Empty if the text is.
///
/// A cut depends only on what comes before it and what overflows, so appending to a text changes only its
/// last message. Where a verbatim block is cut, both sides say so with "⟨…⟩".
QStringList toMessages(const Text &text);

} // namespace cr::telegram
