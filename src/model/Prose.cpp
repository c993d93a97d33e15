#include "model/Prose.h"

#include <QRegularExpression>

namespace cr {

QString proseText(const QString &html)
{
    // The sanitiser escapes every angle bracket that is not part of a tag, and writes no other entities.
    static const QRegularExpression tag("<[^>]*>");
    return QString(html)
        .remove(tag)
        .replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&quot;", "\"")
        .replace("&amp;", "&");
}

} // namespace cr
