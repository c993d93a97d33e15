#pragma once

#include <QStringList>

namespace cr::dictation {

/// What a text asks of us rather than of the agent.
struct Spoken {
    /// Empty for a prompt; else spawn, switch, merge, pause, resume, dismiss, wake or sleep.
    QString action;
    QString name;   ///< The operator, as `names` spells it.
    QString target; ///< Of a merge.
    QString text;   ///< The prompt or the task, without its control words.
    QString mode;   ///< One that was asked for by name.

    bool operator==(const Spoken &) const = default;
};

/// "Show me the diff" stays a prompt, since only `names` are operators.
Spoken readControlWords(const QString &text, const QStringList &names);

bool startsWithWakeWords(const QString &text);

/// A pattern, for any letter case and for JavaScript too, that each text with an action or a wake word
/// matches.
QString controlPattern(const QStringList &names);

} // namespace cr::dictation
