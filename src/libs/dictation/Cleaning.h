#pragma once

#include <QStringList>

namespace cr::dictation {

/// What is said, and what is written for it.
using Glossary = QList<std::pair<QString, QString>>;

struct Cleaned {
    QString text;
    QStringList steps; ///< Those that changed something: filler, glossary, sanitiser.
};

/// Changes only prose, never shortens a long text, and never leaves nothing.
Cleaned clean(const QString &text, const Glossary &glossary);

} // namespace cr::dictation
