#include "libs/policy/OwnNames.h"

#include "libs/policy/Paths.h"
#include "libs/policy/Text.h"

namespace cr::policy {
namespace {

QString withoutMarks(QString text)
{
    text.removeIf([](QChar each) { return isAmong(each, u"'\"`^\\/"); });
    return text;
}

bool containsNumber(const QString &text, const QString &number)
{
    for (qsizetype at = text.indexOf(number); at >= 0; at = text.indexOf(number, at + 1)) {
        const qsizetype end = at + number.size();
        if ((at == 0 || !text[at - 1].isDigit()) && (end == text.size() || !text[end].isDigit()))
            return true;
    }
    return false;
}

bool leadsInto(const QString &path, const QString &folder)
{
    const QStringList patterns = path.split(u'/');
    const QStringList names = folder.split(u'/');
    return patterns.size() >= names.size() && std::equal(names.begin(), names.end(), patterns.begin(),
                                                         [](const QString &name, const QString &pattern) {
                                                             return matchesWildcard(pattern, name);
                                                         });
}

} // namespace

bool mentionsOwnName(const QString &text, const QStringList &ownNames)
{
    const QString bare = ownNames.isEmpty() ? QString() : withoutMarks(text);
    return std::ranges::any_of(ownNames, [&](const QString &name) {
        if (name.toUInt() > 0)
            return containsNumber(text, name) || containsNumber(bare, name);
        const QString bareName = withoutMarks(name);
        return !bareName.isEmpty() && bare.contains(bareName, Qt::CaseInsensitive);
    });
}

bool leadsToOwnName(const Value &value, const Place &place, const QStringList &ownNames)
{
    if (mentionsOwnName(value.text, ownNames))
        return true;
    return std::ranges::any_of(ownNames, [&](const QString &name) {
        if (!containsAmong(name, u"/\\")) {
            // `*` alone matches every name, and says nothing.
            const QString last = lastSegment(value.text);
            return value.hasWildcard && last.size() - last.count(u'*') >= 4 && matchesWildcard(last, name);
        }
        const QString folder = plainPath(name, {}, true);
        const QString path = place.pathOf(value.text.section(u'=', -1));
        const bool isAnchored = value.isKnown && isAbsolute(path) && !path.startsWith(unknownHome);
        if (isAnchored)
            return leadsInto(path, folder);
        return path.split(u'/').contains(lastSegment(folder), Qt::CaseInsensitive);
    });
}

} // namespace cr::policy
