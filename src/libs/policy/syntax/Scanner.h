#pragma once

#include "libs/policy/Text.h"
#include "libs/policy/syntax/Syntax.h"

#include <optional>

namespace cr::policy {

/// What the parsers share: a position in the text, the worst fault so far, and a bound on nesting.
class Scanner
{
public:
    explicit Scanner(const QString &text, int depth = 0) : m_text(text), m_depth(depth) {}

protected:
    /// Lives while a list, a command or a word is read. If they are too deep or too many, it drops the rest.
    class Nesting
    {
    public:
        explicit Nesting(Scanner &scanner);
        ~Nesting() { --m_scanner.m_depth; }
        Q_DISABLE_COPY_MOVE(Nesting)

    private:
        Scanner &m_scanner;
    };

    bool atEnd() const { return m_at >= m_text.size(); }
    QChar peek(qsizetype ahead = 0) const
    {
        return m_at + ahead < m_text.size() ? m_text[m_at + ahead] : QChar();
    }
    QChar next() { return atEnd() ? QChar() : m_text[m_at++]; }
    bool sees(QStringView text) const { return QStringView(m_text).mid(m_at).startsWith(text); }
    bool seesAmong(QStringView characters) const { return !atEnd() && isAmong(peek(), characters); }
    bool take(QStringView text);
    void expect(QStringView text);
    void skipAmong(QStringView characters);
    QString takeName();
    /// Up to the first of these characters, or the end.
    QString peekUntil(QStringView characters) const;
    QString takeUntil(QStringView characters);
    QString since(qsizetype start) const { return m_text.mid(start, m_at - start); }

    /// Takes `&&`, `||` or `|`.
    std::optional<Link> takeLink();
    /// Takes the `&1` of `2>&1`.
    bool takeStreamCopy();

    void mark(Fit fit);
    Parsed finish(Script script) const { return {std::move(script), m_fit, m_fault}; }

    const QString m_text;
    qsizetype m_at = 0;
    int m_depth;

private:
    int m_units = 0;
    Fit m_fit = Fit::Whole;
    QString m_fault;
};

} // namespace cr::policy
