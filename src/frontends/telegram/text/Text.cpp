#include "frontends/telegram/text/Text.h"

#include "libs/text/Invisibles.h"

#include <QRegularExpression>

#include <algorithm>

namespace cr::telegram {
namespace {

constexpr qsizetype maxLinkLength = 2'000;

bool isUsableLink(const QString &target)
{
    static const QRegularExpression address(R"(\A(?:https?://|mailto:)[!-~]+\z)");
    return target.size() <= maxLinkLength && address.match(target).hasMatch();
}

bool isLanguageName(const QString &language)
{
    static const QRegularExpression name(R"(\A[A-Za-z0-9+#._-]{1,32}\z)");
    return name.match(language).hasMatch();
}

/// Code can hold no other style, and lie in none but a quote.
Style permitted(Style style)
{
    if (!style.link.isEmpty() && !isUsableLink(style.link))
        style.link.clear();
    if (style.font == Style::Font::Code && !style.link.isEmpty())
        style.font = Style::Font::Normal;
    if (!style.isBlock() || !isLanguageName(style.language))
        style.language.clear();
    if (style.font == Style::Font::Normal)
        return style;
    return {.font = style.font, .isQuoted = style.isQuoted, .language = style.language};
}

QString storable(const QString &text, Style::Font font)
{
    QString kept;
    kept.reserve(text.size());
    // This also replaces lone surrogates.
    for (const char32_t point : text.toUcs4()) {
        if (point == U'\t' && font != Style::Font::Normal)
            kept += "    ";
        else if (point >= U' ' || point == U'\n')
            kept += QStringView(QChar::fromUcs4(point));
        else if (point != U'\r')
            kept += u' ';
    }
    return kept;
}

bool leavesMark(char32_t point)
{
    // Emoji newer than Qt's tables would otherwise count as invisible.
    const bool isPictograph = point >= 0x1F000 && point <= 0x1FAFF;
    return isPictograph || !(QChar::isSpace(point) || isInvisible(point));
}

} // namespace

Text::Text(const QString &plain) : Text(plain, {}) {}

Text::Text(const char *plainUtf8) : Text(QString::fromUtf8(plainUtf8)) {}

Text::Text(const QString &plain, const Style &style)
{
    append({storable(plain, style.font), permitted(style)});
}

template <typename Change>
Text Text::restyled(Change change) const
{
    Text changed;
    for (Run run : m_runs) {
        change(run.style);
        changed.append({run.text, permitted(run.style)});
    }
    return changed;
}

Text Text::bold(const Text &text)
{
    return text.restyled([](Style &style) { style.isBold = true; });
}

Text Text::italic(const Text &text)
{
    return text.restyled([](Style &style) { style.isItalic = true; });
}

Text Text::quote(const Text &text)
{
    return text.restyled([](Style &style) { style.isQuoted = true; });
}

Text Text::link(const Text &label, const QString &target)
{
    return label.restyled([&target](Style &style) { style.link = target; });
}

Text Text::code(const QString &text)
{
    return Text(text, {.font = Style::Font::Code});
}

Text Text::pre(const QString &text, const QString &language)
{
    return Text(text, {.font = Style::Font::Block, .language = language});
}

Text Text::verbatim(const QString &text, const QString &language)
{
    // Telegram turns a tab into a space, and removes these three combining marks.
    QString shown = withInvisiblesShown(text, U"\t\u030A\u0333\u033F");
    // It also trims a message, but no further than the first character that is not white space.
    if (!shown.isEmpty() && shown.back().isSpace())
        shown = shown.chopped(1) + spelledOut(shown.back().unicode());
    if (!shown.isEmpty() && shown.front().isSpace())
        shown = spelledOut(shown.front().unicode()) + shown.sliced(1);
    return Text(shown, {.font = Style::Font::Verbatim, .language = language});
}

Text &Text::operator+=(const Text &other)
{
    // A copy, since `other` may be this text.
    const QList<Run> added = other.m_runs;
    for (const Run &run : added)
        append(run);
    return *this;
}

bool Text::isEmpty() const
{
    return std::ranges::all_of(m_runs, [](const Run &run) { return isBlank(run.text); });
}

QString Text::plain() const
{
    QString text;
    for (const Run &run : m_runs)
        text += run.text;
    return text;
}

void Text::append(const Run &run)
{
    if (run.text.isEmpty())
        return;
    if (!m_runs.isEmpty() && m_runs.last().style == run.style)
        m_runs.last().text += run.text;
    else
        m_runs.append(run);
}

Text joined(const QList<Text> &parts, const QString &separator)
{
    const Text between(separator);
    Text whole;
    for (const Text &part : parts) {
        if (part.isEmpty())
            continue;
        if (!whole.runs().isEmpty())
            whole += between;
        whole += part;
    }
    return whole;
}

bool isBlank(QStringView text)
{
    return std::ranges::none_of(text.toUcs4(), leavesMark);
}

} // namespace cr::telegram
