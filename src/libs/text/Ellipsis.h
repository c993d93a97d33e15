#pragma once

#include <QString>

namespace cr {

/// At most `maxLength` characters, the last an ellipsis if the text was cut. No surrogate pair is split.
inline QString cutAt(const QString &text, qsizetype maxLength)
{
    if (text.size() <= maxLength)
        return text;
    return text.left(maxLength - (text[maxLength - 2].isHighSurrogate() ? 2 : 1)) + u'\u2026';
}

} // namespace cr
