#pragma once

#include "frontends/telegram/text/Text.h"

namespace cr::telegram {

bool hasRightToLeft(const QString &text);

/// In each line that has right-to-left letters, code is isolated as left-to-right, and the prose decides the
/// line's direction. The marks stand outside the code, so that a tap copies none. Blocks are left alone.
Text withDirections(const Text &text);

/// Takes those marks out of words that a user has quoted.
QString withoutDirections(QString text);

} // namespace cr::telegram
