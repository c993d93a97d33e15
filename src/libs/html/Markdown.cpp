#include "libs/html/Markdown.h"

#include "libs/html/Sanitiser.h"
#include "libs/text/HtmlEntities.h"

#include <QRegularExpression>

#include <md4c-html.h>

namespace cr::html {
namespace {

QString toHtml(const QString &markdown)
{
    const QByteArray source = markdown.toUtf8();
    QByteArray output;
    const auto append = [](const MD_CHAR *text, MD_SIZE size, void *bytes) {
        static_cast<QByteArray *>(bytes)->append(text, size);
    };
    md_html(source.constData(), static_cast<MD_SIZE>(source.size()), append, &output,
            MD_DIALECT_GITHUB | MD_FLAG_NOHTML, 0);
    return QString::fromUtf8(output);
}

} // namespace

Rendered renderMarkdown(const QString &markdown)
{
    static const QRegularExpression block(
        "<pre><code(?: class=\"language-([^\"]*)\")?>([^<]*?)\n?</code></pre>");
    const QString whole = toHtml(markdown);
    Rendered rendered;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch &match : block.globalMatch(whole)) {
        rendered.html += whole.mid(copied, match.capturedStart() - copied) +
                         QString("<pre data-code-block=\"%1\"></pre>").arg(rendered.codeBlocks.size());
        // md4c writes no other entities in code.
        rendered.codeBlocks.append({htmlUnescaped(match.captured(2)), htmlUnescaped(match.captured(1))});
        copied = match.capturedEnd();
    }
    rendered.html = sanitise(rendered.html + whole.mid(copied));
    return rendered;
}

} // namespace cr::html
