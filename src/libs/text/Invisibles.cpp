#include "libs/text/Invisibles.h"

#include <QList>

#include <array>

namespace cr {

bool isInvisible(char32_t point)
{
    static constexpr auto bounds = std::to_array<char32_t>({BLANK_RANGE_BOUNDS});
    for (size_t first = 0; first < bounds.size(); first += 2) {
        if (point >= bounds.at(first) && point <= bounds.at(first + 1))
            return true;
    }
    return point != U' ' && point != U'\t' && point != U'\n' &&
           (!QChar::isPrint(point) || QChar::isSpace(point));
}

QString spelledOut(char32_t point)
{
    return QString("⟨U+%1⟩").arg(QString::number(uint{point}, 16).toUpper().rightJustified(4, u'0'));
}

QString withInvisiblesShown(const QString &text, std::u32string_view others)
{
    QString shown;
    for (const char32_t point : text.toUcs4()) {
        if (isInvisible(point) || others.find(point) != std::u32string_view::npos)
            shown += spelledOut(point);
        else
            shown += QStringView(QChar::fromUcs4(point));
    }
    return shown;
}

} // namespace cr
