#include "sources/cursor/StoredElement.h"

#include "libs/edit/LineDiff.h"
#include "libs/html/Markdown.h"

#include <algorithm>

#include <QDir>

namespace cr::cursor {
namespace {

constexpr qsizetype maxDiffLines = 400;

QStringList linesOf(const QString &text)
{
    QStringList lines = QString(text).remove(u'\r').split(u'\n');
    if (lines.last().isEmpty())
        lines.removeLast();
    return lines;
}

/// An edit does not say where in the file it is, so there are no line numbers.
QList<DiffLine> diffOf(const TextEdit &edit)
{
    const QStringList before = linesOf(edit.before);
    const QStringList after = linesOf(edit.after);
    const QList<qsizetype> matches = edit::matchLines(before, after);
    QList<DiffLine> lines;
    qsizetype next = 0;
    for (qsizetype at = 0; at <= after.size(); ++at) {
        const auto kept =
            std::find_if(matches.begin() + at, matches.end(), [](qsizetype line) { return line >= 0; });
        for (const qsizetype keptLine = kept == matches.end() ? before.size() : *kept; next < keptLine;
             ++next)
            lines.append({"rem", before[next]});
        for (; at < kept - matches.begin(); ++at)
            lines.append({"add", after[at]});
        if (kept != matches.end())
            lines.append({"ctx", before[next++]});
    }
    return lines;
}

void addEdits(ToolCall &call, const QList<TextEdit> &edits)
{
    call.filename = QDir::fromNativeSeparators(std::exchange(call.details, {}));
    CodeBlock block{.filename = call.filename};
    for (const TextEdit &edit : edits) {
        if (!block.diffLines.isEmpty())
            block.diffLines.append({"hunk", QString(u'…')});
        block.diffLines += diffOf(edit);
    }
    call.additions = static_cast<int>(std::ranges::count(block.diffLines, QString("add"), &DiffLine::kind));
    call.deletions = static_cast<int>(std::ranges::count(block.diffLines, QString("rem"), &DiffLine::kind));
    if (const qsizetype surplus = block.diffLines.size() - maxDiffLines; surplus > 0) {
        block.diffLines.resize(maxDiffLines);
        block.diffLines.append({"meta", QString("%1 more lines; Changes has them all").arg(surplus)});
    }
    static const QHash<QString, QString> signs{{"add", "+"}, {"rem", "-"}, {"ctx", " "}};
    for (const DiffLine &line : std::as_const(block.diffLines))
        block.code += signs.value(line.kind) + line.text + u'\n';
    if (!block.diffLines.isEmpty())
        call.diff = block;
}

} // namespace

ElementPtr toElement(const ChatEntry &stored, Element::Origin origin)
{
    Element element{.id = stored.id, .origin = origin};
    if (stored.kind == ChatEntry::Kind::Human) {
        element.content = HumanMessage{stored.text};
    } else if (stored.kind == ChatEntry::Kind::Assistant) {
        element.content = html::renderMarkdownAs<AssistantMessage>(stored.text);
    } else {
        ToolCall call{stored.toolCallId, stored.isRunning, stored.action, stored.details, stored.output};
        call.outcome = stored.outcome;
        if (!stored.edits.isEmpty())
            addEdits(call, stored.edits);
        element.content = call;
    }
    return std::make_shared<const Element>(std::move(element));
}

} // namespace cr::cursor
