#pragma once

#include "libs/policy/Level.h"

#include <QList>
#include <QRegularExpression>

#include <optional>

namespace cr::policy {

struct PatternProblem {
    /// From 1.
    int line = 0;
    /// Names the line, the cause and the fix.
    QString message;
};

struct PatternMatch {
    Level level = Level::Allow;
    QString reason;
    QString text;
};

/// The user's own additions to the policy. They can only raise a level.
class Patterns
{
public:
    /// One a line: `block`, `ask` or `log`, then a regular expression. Valid lines count even if others are
    /// not.
    static Patterns parse(const QString &text);

    /// For when some of the user's patterns are unknown: any text then matches at Ask, for this reason.
    void askAboutAll(const QString &reason) { m_reasonToAsk = reason; }

    const QList<PatternProblem> &problems() const { return m_problems; }
    qsizetype size() const { return m_patterns.size(); }

    /// The strictest match above `floor`. A pattern that needs too many steps counts as one, of at most Ask.
    std::optional<PatternMatch> match(const QString &text, Level floor = Level::Allow) const;

private:
    struct Pattern {
        Level level = Level::Allow;
        int line = 0;
        QRegularExpression expression;
    };

    /// Returns the cause and the fix if the line is invalid, or is kept although its meaning is in doubt.
    QString add(const QString &line, int number);

    QList<Pattern> m_patterns;
    QList<PatternProblem> m_problems;
    QString m_reasonToAsk;
};

} // namespace cr::policy
