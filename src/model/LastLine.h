#pragma once

#include "model/Element.h"

namespace cr {

/// Whether the element says or does something, unlike a thought or a spinner.
bool makesLastLine(const Element &element);

/// The plain text of an answer, with a line for each block; for one that is only code, that.
QString wordsOf(const AssistantMessage &message);

/// The element as one line of plain text, of at most 140 characters.
QString lastLineOf(const Element &element);

} // namespace cr
