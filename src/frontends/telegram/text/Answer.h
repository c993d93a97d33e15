#pragma once

#include "frontends/telegram/text/Text.h"
#include "model/Element.h"

namespace cr::telegram {

/// Its prose, with each code block in place. Blocks that have no place come last.
Text renderAnswer(const AssistantMessage &message);

/// Its file's name, then the code, or the diff with + and -.
Text renderCode(const CodeBlock &block);

} // namespace cr::telegram
