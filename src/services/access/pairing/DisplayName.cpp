#include "services/access/pairing/DisplayName.h"

#include <QRegularExpression>

namespace cr {

QString cleanName(QString name, const QString &ifEmpty)
{
    constexpr qsizetype maxNameLength = 60;
    static const QRegularExpression invisible(R"([\p{Cc}\p{Cf}\p{Cs}])");
    name = name.simplified().remove(invisible).left(maxNameLength);
    if (!name.isEmpty() && name.back().isHighSurrogate())
        name.chop(1);
    return name.isEmpty() ? ifEmpty : name;
}

} // namespace cr
