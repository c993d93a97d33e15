#pragma once

#include <QList>
#include <QString>

#include <algorithm>

// Tables of names are literals with spaces between the names, so that they need no set-up.
namespace cr::policy {

inline bool isOneOf(QStringView name, QStringView names)
{
    if (name.isEmpty() || name.contains(u' '))
        return false;
    for (qsizetype at = names.indexOf(name); at >= 0; at = names.indexOf(name, at + 1)) {
        const qsizetype end = at + name.size();
        if ((at == 0 || names[at - 1] == u' ') && (end == names.size() || names[end] == u' '))
            return true;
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
    return characters.contains(character);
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
