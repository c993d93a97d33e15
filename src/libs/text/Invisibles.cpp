#include "libs/text/Invisibles.h"

#include <QList>

#include <algorithm>
#include <array>

namespace cr {

bool isInvisible(char32_t point)
{
    // The fillers, selectors and blank Braille that count as printable, but draw nothing.
    static constexpr std::array<std::pair<char32_t, char32_t>, 10> blankRanges{{{0x34F, 0x34F},
                                                                                {0x115F, 0x1160},
                                                                                {0x17B4, 0x17B5},
                                                                                {0x180B, 0x180F},
                                                                                {0x2800, 0x2800},
                                                                                {0x3164, 0x3164},
                                                                                {0xFE00, 0xFE0F},
                                                                                {0xFFA0, 0xFFA0},
                                                                                {0xFFFC, 0xFFFC},
                                                                                {0xE0100, 0xE01EF}}};
    if (point == U' ' || point == U'\t' || point == U'\n')
        return false;
    return !QChar::isPrint(point) || QChar::isSpace(point) ||
           std::ranges::any_of(blankRanges, [point](const auto &range) {
               return point >= range.first && point <= range.second;
           });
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
