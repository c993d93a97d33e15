#include "frontends/telegram/text/Direction.h"

#include <algorithm>

namespace cr::telegram {
namespace {

// Telegram removes the older embeddings, U+202A to U+202E.
constexpr QChar leftToRightMark(0x200E);
constexpr QChar rightToLeftMark(0x200F);
constexpr QChar leftToRightIsolate(0x2066);
constexpr QChar endOfIsolate(0x2069);

/// The letters that have a direction of their own.
struct Letters {
    qsizetype leftToRight = 0;
    qsizetype rightToLeft = 0;
    bool firstIsRightToLeft = false;

    void count(const QString &text)
    {
        for (const char32_t point : text.toUcs4()) {
            const QChar::Direction direction = QChar::direction(point);
            if (direction == QChar::DirL) {
                ++leftToRight;
            } else if (direction == QChar::DirR || direction == QChar::DirAL) {
                firstIsRightToLeft = firstIsRightToLeft || leftToRight == 0;
                ++rightToLeft;
            }
        }
    }
};

Text directedLine(const QList<Text::Run> &runs)
{
    Letters all;
    Letters prose;
    for (const Text::Run &run : runs) {
        all.count(run.text);
        if (run.style.font == Style::Font::Normal)
            prose.count(run.text);
    }
    Text line;
    // An app goes by the first letter, which may be that of a command or a name.
    const bool isRightToLeft = prose.firstIsRightToLeft || prose.rightToLeft > prose.leftToRight;
    if (isRightToLeft != all.firstIsRightToLeft)
        line += Text(isRightToLeft ? rightToLeftMark : leftToRightMark,
                     {.isQuoted = runs.first().style.isQuoted});
    for (const Text::Run &run : runs) {
        const Text words(run.text, run.style);
        const Style outside{.isQuoted = run.style.isQuoted};
        const bool isIsolated = all.rightToLeft > 0 && run.style.font == Style::Font::Code;
        line += isIsolated ? Text(leftToRightIsolate, outside) + words + Text(endOfIsolate, outside) : words;
    }
    return line;
}

} // namespace

bool hasRightToLeft(const QString &text)
{
    Letters letters;
    letters.count(text);
    return letters.rightToLeft > 0;
}

Text withDirections(const Text &text)
{
    if (std::ranges::none_of(text.runs(), hasRightToLeft, &Text::Run::text))
        return text;
    Text directed;
    QList<Text::Run> line;
    for (const Text::Run &run : text.runs()) {
        if (run.style.isBlock()) {
            directed += directedLine(std::exchange(line, {})) + Text(run.text, run.style);
            continue;
        }
        const QStringList pieces = run.text.split(u'\n');
        for (qsizetype number = 0; number < pieces.size(); ++number) {
            if (number > 0)
                directed += directedLine(std::exchange(line, {})) + Text("\n", run.style);
            if (!pieces[number].isEmpty())
                line.append({pieces[number], run.style});
        }
    }
    return directed + directedLine(line);
}

QString withoutDirections(QString text)
{
    for (const QChar mark : {leftToRightMark, rightToLeftMark, leftToRightIsolate, endOfIsolate})
        text.remove(mark);
    return text;
}

} // namespace cr::telegram
