#include "frontends/desktop/models/RichText.h"

#include "model/Json.h"
#include "model/Prose.h"

#include <QRegularExpression>

namespace cr::desktop {

QVariantList proseParts(const AssistantMessage &message)
{
    // The HTML is sanitised, so every "<" opens a tag and the tags are balanced.
    static const QRegularExpression landmark(
        R"re(<pre data-code-block="([0-9]+)"></pre>|<(/?)(?:[ou]l|blockquote|table)\b)re");
    QVariantList parts;
    QString prose;
    const auto endProse = [&] {
        if (const QString text = proseText(prose).trimmed(); !text.isEmpty())
            parts.append(QVariantMap{{"html", prose.trimmed()}, {"text", text}});
        prose.clear();
    };
    const auto addBlock = [&](const CodeBlock &block) {
        endProse();
        parts.append(QVariantMap{{"block", toJson(block).toVariantMap()}});
    };

    QSet<qsizetype> placed;
    qsizetype copiedTo = 0;
    int depth = 0;
    for (const QRegularExpressionMatch &match : landmark.globalMatch(message.html)) {
        if (!match.hasCaptured(1)) {
            depth += match.capturedLength(2) > 0 ? -1 : 1;
            continue;
        }
        prose += message.html.sliced(copiedTo, match.capturedStart() - copiedTo);
        copiedTo = match.capturedEnd();
        const qsizetype number = match.captured(1).toLongLong();
        if (number >= message.codeBlocks.size() || placed.contains(number))
            continue;
        placed.insert(number);
        if (depth > 0)
            prose += "<pre>" + message.codeBlocks[number].code.toHtmlEscaped() + "</pre>";
        else
            addBlock(message.codeBlocks[number]);
    }
    prose += message.html.sliced(copiedTo);
    endProse();
    for (qsizetype number = 0; number < message.codeBlocks.size(); ++number) {
        if (!placed.contains(number))
            addBlock(message.codeBlocks[number]);
    }
    return parts;
}

QString withInvisiblesShown(const QString &text)
{
    // Controls, odd spaces, and the fillers, selectors and blank Braille that draw nothing.
    static const QRegularExpression invisible(
        R"((?![ \t\n])[\p{C}\p{Z}\x{34F}\x{115F}\x{1160}\x{17B4}\x{17B5}\x{180B}-\x{180F}\x{2800}\x{3164})"
        R"(\x{FE00}-\x{FE0F}\x{FFA0}\x{FFFC}\x{E0100}-\x{E01EF}])");
    // A lone surrogate would make the pattern match nothing at all.
    const QList<uint> points = text.toUcs4();
    const std::u32string sound(points.begin(), points.end());
    const QString valid = QString::fromStdU32String(sound);

    QString shown;
    qsizetype copiedTo = 0;
    for (const QRegularExpressionMatch &match : invisible.globalMatch(valid)) {
        const QString number = QString::number(match.captured().toUcs4().first(), 16).toUpper();
        shown += valid.sliced(copiedTo, match.capturedStart() - copiedTo) + u'\u27E8' + "U+" +
                 number.rightJustified(4, u'0') + u'\u27E9';
        copiedTo = match.capturedEnd();
    }
    return shown + valid.sliced(copiedTo);
}

} // namespace cr::desktop
