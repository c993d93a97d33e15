#pragma once

#include <QStringList>

namespace cr::dictation {

/// A text with a placeholder for each part that must stay as it is: code, paths, addresses, options and
/// quotes.
struct Masked {
    static constexpr QChar placeholder = QChar::ObjectReplacementCharacter;

    QString prose;
    QStringList literals;

    static Masked of(const QString &text);
    /// `prose` may have been changed, as long as it has the same placeholders.
    QString restored() const;
};

} // namespace cr::dictation
