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

OwnNames::OwnNames(const QStringList &names)
{
    for (const QString &name : names) {
        const QString text = withoutMarks(name);
        if (name.toUInt() > 0) {
            m_numbers.append(name);
        } else if (!text.isEmpty()) {
            m_texts.append(text);
            if (containsAmong(name, u"/\\"))
                m_folders.append(plainPath(name, {}, true));
            else
                m_programs.append(name);
        }
    }
}

bool OwnNames::areIn(const QString &text) const
{
    const QString bare = withoutMarks(text);
    const auto hasNumber = [&](const QString &each) {
        return containsNumber(text, each) || containsNumber(bare, each);
    };
    const auto hasText = [&](const QString &each) { return bare.contains(each, Qt::CaseInsensitive); };
    return std::ranges::any_of(m_numbers, hasNumber) || std::ranges::any_of(m_texts, hasText);
}

bool OwnNames::areReachedBy(const Value &value, const Place &place) const
{
    if (areIn(value.text))
        return true;
    // `*` alone matches every name, and says nothing.
    const QString last = value.hasWildcard ? lastSegment(value.text) : QString();
    if (last.size() - last.count(u'*') >= 4 &&
        std::ranges::any_of(m_programs, [&](const QString &each) { return matchesWildcard(last, each); }))
        return true;
    return std::ranges::any_of(m_folders, [&](const QString &folder) {
        const QString name = lastSegment(folder);
        // Working out a path is the dearest step, and few words need it.
        if (!value.hasWildcard && !value.text.contains(name, Qt::CaseInsensitive))
            return isWithin(place.folder, folder);
        const QString path = place.pathOf(value.text.section(u'=', -1));
        const bool isAnchored = value.isKnown && isAbsolute(path) && !path.startsWith(unknownHome);
        return isAnchored ? leadsInto(path, folder) : path.split(u'/').contains(name, Qt::CaseInsensitive);
    });
}

} // namespace cr::policy
