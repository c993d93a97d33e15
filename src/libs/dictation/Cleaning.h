#pragma once

#include <QStringList>

namespace cr::dictation {

/// What is said, and what is written for it.
using Glossary = QList<std::pair<QString, QString>>;

struct Cleaned {
    QString text;
    QStringList steps; ///< Those that changed something: filler, glossary, sanitiser.
    /// Words that look meant to turn the agent against its instructions. They stay: they may be the user's.
    QString suspect;
};

/// Changes only prose, never shortens a long text, and never leaves nothing.
Cleaned clean(const QString &text, const Glossary &glossary);

} // namespace cr::dictation
