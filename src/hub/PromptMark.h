#pragma once

#include <QStringList>

namespace cr {

class Roster;

/// What a chat held just before a prompt was sent, so that the prompt's row can be told from earlier ones
/// with the same words, even after a restart.
struct PromptMark {
    QString lastHumanId;
    QStringList rowsWithSameText;
    QStringList queuedWithSameText;
    bool isReported = false; ///< Its source says when it is delivered, so no row counts.

    static PromptMark take(const Roster &roster, const QString &chatId, const QString &text);

    /// Whether the chat's transcript or queue has gained `text` since.
    bool hasArrived(const Roster &roster, const QString &chatId, const QString &text) const;
};

/// Editors turn blank lines into paragraphs and spaces into no-break spaces, so white space does not count.
bool haveSameWords(const QString &left, const QString &right);

} // namespace cr
