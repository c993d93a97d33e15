#include "libs/policy/syntax/Scanner.h"

namespace cr::policy {

void Word::addText(QStringView text, bool isQuoted)
{
    if (pieces.empty() || pieces.back().kind != Piece::Kind::Text || pieces.back().isQuoted != isQuoted)
        pieces.push_back({.isQuoted = isQuoted});
    pieces.back().text += text;
}

Scanner::Nesting::Nesting(Scanner &scanner) : m_scanner(scanner)
{
    constexpr int deepest = 48;
    constexpr int maxUnits = 5000;
    if (++scanner.m_depth <= deepest && ++scanner.m_units <= maxUnits)
        return;
    scanner.mark(Fit::TooBig);
    scanner.m_at = scanner.m_text.size();
}

bool Scanner::take(QStringView text)
{
    if (!sees(text))
        return false;
    m_at += text.size();
    return true;
}

void Scanner::expect(QStringView text)
{
    if (!take(text))
        mark(Fit::Broken);
}

void Scanner::skipAmong(QStringView characters)
{
    while (seesAmong(characters))
        ++m_at;
}

QString Scanner::takeName()
{
    const qsizetype start = m_at;
    while (isNameCharacter(peek()))
        ++m_at;
    return since(start);
}

QString Scanner::peekUntil(QStringView characters) const
{
    qsizetype end = m_at;
    while (end < m_text.size() && !isAmong(m_text[end], characters))
        ++end;
    return m_text.mid(m_at, end - m_at);
}

QString Scanner::takeUntil(QStringView characters)
{
    QString text = peekUntil(characters);
    m_at += text.size();
    return text;
}

std::optional<Link> Scanner::takeLink()
{
    if (take(u"&&"))
        return Link::And;
    if (take(u"||"))
        return Link::Or;
    if (take(u"|&") || take(u"|"))
        return Link::Pipe;
    return std::nullopt;
}

bool Scanner::takeStreamCopy()
{
    const bool isStream = peek(1).isDigit() || peek(1) == u'-';
    const bool endsThere = peek(2).isNull() || peek(2).isSpace() || isAmong(peek(2), u";&|)}<>");
    if (peek() != u'&' || !isStream || !endsThere)
        return false;
    m_at += 2;
    return true;
}

void Scanner::mark(Fit fit)
{
    if (fit <= m_fit)
        return;
    m_fit = fit;
    const qsizetype start =
        QStringView(m_text).left(m_at).trimmed().isEmpty() ? 0 : m_text.lastIndexOf(u'\n', m_at - 1) + 1;
    m_fault = m_text.mid(start).section(u'\n', 0, 0).trimmed();
}

} // namespace cr::policy
