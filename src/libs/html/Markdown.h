#pragma once

#include <QList>
#include <QString>

namespace cr::html {

struct Rendered {
    struct Code {
        QString code;
        QString language;
    };

    QString html; ///< Sanitised, with a marker in the place of each code block.
    QList<Code> codeBlocks;
};

/// Untrusted Markdown. HTML inside it stays text.
Rendered renderMarkdown(const QString &markdown);

} // namespace cr::html
