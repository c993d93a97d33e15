#pragma once

#include <QString>

namespace cr {

/// At most `longest` characters, the last an ellipsis if the text was cut. No surrogate pair is split.
inline QString cutAt(const QString &text, qsizetype longest)
{
    if (text.size() <= longest)
        return text;
    return text.left(longest - (text[longest - 2].isHighSurrogate() ? 2 : 1)) + u'\u2026';
}

} // namespace cr
