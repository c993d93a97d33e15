#pragma once

#include "model/Element.h"

namespace cr {

/// Whether the element says or does something, unlike a thought or a spinner.
bool makesLastLine(const Element &element);

/// The element as one line of plain text, of at most 140 characters.
QString lastLineOf(const Element &element);

} // namespace cr
