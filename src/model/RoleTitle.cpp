#include "model/RoleTitle.h"

#include <QRegularExpression>

namespace cr {
namespace {

bool endInOtherNumbers(const QString &one, const QString &other)
{
    static const QRegularExpression ending(R"([0-9]+\z)");
    const QString first = ending.match(one).captured();
    const QString second = ending.match(other).captured();
    return !first.isEmpty() && !second.isEmpty() && first.toInt() != second.toInt();
}

} // namespace

std::optional<RoleTitle> RoleTitle::of(const QString &title)
{
    static const QRegularExpression form(R"(\A\s*([0-9]{1,2})[\s.-]+([A-Za-z][A-Za-z0-9-]{1,39})\s*\z)");
    const QRegularExpressionMatch match = form.match(title);
    if (!match.hasMatch())
        return std::nullopt;
    return RoleTitle{match.captured(1).toInt(), match.captured(2).toUpper()};
}

QString RoleTitle::text() const
{
    return QString::number(number).rightJustified(2, u'0') + u'-' + name;
}

QString plainRole(const QString &name)
{
    static const QRegularExpression digitsAround(R"(\A[0-9]+[ ._-]*|[_-]*[0-9]+\z)");
    return name.toUpper().remove(digitsAround);
}

QList<qsizetype> rolesMeantBy(const QString &wanted, const QStringList &names)
{
    QList<qsizetype> same;
    QList<qsizetype> alike;
    for (qsizetype at = 0; at < names.size(); ++at) {
        if (names[at].compare(wanted, Qt::CaseInsensitive) == 0)
            same.append(at);
        else if (plainRole(names[at]) == plainRole(wanted) && !endInOtherNumbers(names[at], wanted))
            alike.append(at);
    }
    return same.isEmpty() ? alike : same;
}

} // namespace cr
