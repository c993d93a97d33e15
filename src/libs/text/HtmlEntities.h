#pragma once

#include <QString>

namespace cr {

/// Undoes QString::toHtmlEscaped(). Other entities stay as they are.
inline QString htmlUnescaped(QString text)
{
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"").replace("&amp;", "&");
}

} // namespace cr
