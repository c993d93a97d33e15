#include "frontends/telegram/text/Split.h"
#include "fuzz/targets/Markup.h"
#include "fuzz/targets/Targets.h"

namespace cr::fuzz {
namespace {

using telegram::Text;

Text styled(char style, const QString &words)
{
    switch (style) {
    case 'b':
        return Text::bold(words);
    case 'c':
        return Text::code(words);
    case 'l':
        return Text::italic(Text::link(words, "https://example.com/" + words.left(40)));
    case 'p':
        return Text::pre(words, words.left(8));
    case 'q':
        return Text::quote(Text::bold(words) + Text::code(words));
    case 'v':
        return Text::verbatim(words);
    default:
        return words;
    }
}

QString lettersOf(QString text)
{
    static const QRegularExpression others("[^0-9A-Za-z]+");
    return text.remove(others);
}

} // namespace

/// Runs with "|" between them. Each is a style's letter, a digit N, and a text that is repeated 2^N times.
QString trySplitter(const QByteArray &input)
{
    static const QRegularExpression allowed(
        R"(\A(a|b|blockquote|code|i|pre|s)(?: href="[^"<>]+"| class="language-[^"<>]+")?\z)");
    constexpr qsizetype maxRunLength = 9'000;
    Text text;
    for (const QByteArray &run : input.split('|').mid(0, 12)) {
        const QString words = QString::fromUtf8(run.mid(2));
        if (!words.isEmpty())
            text += styled(run[0], words.repeated(1 << run.mid(1, 1).toInt()).left(maxRunLength));
    }

    QString delivered;
    for (const QString &message : telegram::toMessages(text)) {
        const auto shown = textOfMarkup(message, allowed);
        if (!shown || !message.isValidUtf16())
            return "Telegram could not parse this: " + message;
        if (telegram::isBlank(*shown) || shown->toUcs4().size() > 4'096)
            return "A message is blank, or too long.";
        delivered += *shown;
    }
    return lettersOf(delivered) == lettersOf(text.plain()) ? QString() : QString("Text is lost.");
}

} // namespace cr::fuzz
