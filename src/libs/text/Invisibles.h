#pragma once

#include <QString>

#include <string_view>

namespace cr {

/// Whether the character could hide or reorder part of a text. A space, a tab and a newline do not count.
bool isInvisible(char32_t point);

/// As in "⟨U+202E⟩".
QString spelledOut(char32_t point);

/// Plain text with each invisible character spelled out, and each of `others` too.
QString withInvisiblesShown(const QString &text, std::u32string_view others = {});

} // namespace cr
