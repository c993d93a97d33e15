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

/// The same, for a type that also starts with `html` and has `codeBlocks`.
template <typename Message>
Message renderMarkdownAs(const QString &markdown)
{
    const Rendered rendered = renderMarkdown(markdown);
    Message message{rendered.html};
    for (const Rendered::Code &block : rendered.codeBlocks)
        message.codeBlocks.append({block.code, block.language});
    return message;
}

} // namespace cr::html
