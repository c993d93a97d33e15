#include "libs/text/Prose.h"

#include "libs/text/HtmlEntities.h"

#include <QRegularExpression>

namespace cr {

QString proseText(const QString &html)
{
    // The sanitiser escapes every angle bracket that is not part of a tag, and writes no other entities.
    static const QRegularExpression tag("<[^>]*>");
    return htmlUnescaped(QString(html).remove(tag));
}

} // namespace cr
