#pragma once

#include <QList>
#include <QString>

#include <algorithm>

// Tables of names are literals with spaces between the names, so that they need no set-up.
namespace cr::policy {

inline bool isOneOf(QStringView name, QStringView names)
{
    const char16_t *start = names.utf16();
    for (const char16_t *at = start, *end = start + names.size(); !name.isEmpty(); ++at) {
        if (at != end && *at != u' ')
            continue;
        if (at - start == name.size() && std::equal(start, at, name.utf16()))
            return true;
        if (at == end)
            break;
        start = at + 1;
    }
    return false;
}

inline bool containsOneOf(QStringView text, QStringView needles)
{
    const QList<QStringView> all = needles.split(u' ');
    return std::ranges::any_of(all,
                               [&](QStringView each) { return text.contains(each, Qt::CaseInsensitive); });
}

inline bool isAmong(QChar character, QStringView characters)
{
    const char16_t *end = characters.utf16() + characters.size();
    return std::find(characters.utf16(), end, character.unicode()) != end;
}

inline bool containsAmong(QStringView text, QStringView characters)
{
    return std::ranges::any_of(characters, [&](QChar each) { return text.contains(each); });
}

inline bool isNameCharacter(QChar character)
{
    return character.isLetterOrNumber() || character == u'_';
}

inline bool isName(QStringView text)
{
    return !text.isEmpty() && !text[0].isDigit() && std::ranges::all_of(text, isNameCharacter);
}

/// Whether `text` is `name`, or a start of it with at least `shortest` characters.
inline bool abbreviates(QStringView text, QStringView name, qsizetype shortest)
{
    return text.size() >= shortest && name.startsWith(text, Qt::CaseInsensitive);
}

} // namespace cr::policy
