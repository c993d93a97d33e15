#include "sources/agent/tools/Tools.h"

#include "base/Masking.h"
#include "libs/edit/UnifiedPatch.h"

namespace cr::agent {
namespace {

using edit::Document;
using edit::Edit;

/// More than this cannot be read on a phone, and what is not shown cannot be approved.
constexpr qsizetype maxDiffLength = 60'000;

QString withPlainLineEnds(const QJsonValue &text)
{
    return text.toString().replace("\r\n", "\n");
}

Result<Document> openForEdit(const QJsonValue &path, const ToolContext &toolContext, bool mayBeNew = false)
{
    auto document = Document::read(toolContext.root, path.toString(), confinement::Use::Write);
    if (document && !document->exists() && !mayBeNew)
        return Error{toolFailed, path.toString() +
                                     " does not exist. To make it, call write_patch with the mode "
                                     "overwrite and create_if_missing."};
    return document;
}

Result<Step> stepFor(QList<Edit> edits, bool isDryRun, const ToolContext &toolContext)
{
    edits.removeIf([](const Edit &edit) { return edit.diff().isEmpty(); });
    QStringList paths;
    for (const Edit &edit : std::as_const(edits)) {
        paths.append(edit.document.path().relative);
        if (edit.text.count(secretMask) > edit.document.text().count(secretMask))
            return Error{toolFailed, QString("%1 stands for a secret that you are not shown, and writing it "
                                             "would destroy that. Edit only the text around it.")
                                         .arg(secretMask)};
    }
    Step step{.action = "Edit", .subject = paths.join(", "), .edits = edits};
    const QString diff = step.diff();
    if (diff.isEmpty())
        return Step{"Edit", "nothing",
                    [] { return ToolOutput{"That changes nothing, so nothing was written."}; }};
    if (diff.size() > maxDiffLength)
        return Error{toolFailed, "That diff is too long for the user to read. Make it in smaller edits."};
    if (isDryRun)
        return Step{"Preview", step.subject, [diff] { return ToolOutput{"Nothing was written.\n" + diff}; }};
    step.perform = [edits, written = step.subject, &toolContext] {
        const Result<> applied = edit::applyEdits(toolContext.root, edits);
        return applied ? Result<ToolOutput>(ToolOutput{"Wrote " + written + u'.'}) : applied.error();
    };
    return step;
}

Result<Step> stepFor(const Document &document, const QString &text, bool isDryRun,
                     const ToolContext &toolContext)
{
    const auto edit = Edit::of(document, text);
    return edit ? stepFor({*edit}, isDryRun, toolContext) : edit.error();
}

Error textIsMissing(const Document &document)
{
    return {toolFailed, "That text is not in " + document.path().relative +
                            ". Read the file, and copy it exactly, without the line numbers."};
}

Result<Step> replaceExactText(const QJsonObject &arguments, const ToolContext &toolContext)
{
    const auto document = openForEdit(arguments["path"], toolContext);
    if (!document)
        return document.error();
    const QString old = withPlainLineEnds(arguments["old_text"]);
    const QStringList between = document->text().split(old);
    const qsizetype count = between.size() - 1;
    if (old.isEmpty() || count == 0)
        return textIsMissing(*document);
    if (const qint64 expected = arguments["expected_occurrences"].toInteger(count); count != expected)
        return Error{
            toolFailed,
            QString("That text occurs %1 times, not %2, so nothing was written.").arg(count).arg(expected)};
    return stepFor(*document, between.join(withPlainLineEnds(arguments["new_text"])),
                   arguments["dry_run"].toBool(), toolContext);
}

Result<Step> writePatch(const QJsonObject &arguments, const ToolContext &toolContext)
{
    const bool overwrites = arguments["mode"] == "overwrite";
    const auto document =
        openForEdit(arguments["path"], toolContext, overwrites && arguments["create_if_missing"].toBool());
    if (!document)
        return document.error();
    const QJsonValue written = arguments[overwrites ? QString("content") : QString("replace")];
    const QString search = withPlainLineEnds(arguments["search"]);
    if (!written.isString() || (!overwrites && search.isEmpty()))
        return Error{toolFailed,
                     R"(The mode replace needs "search" and "replace", and overwrite needs "content".)"};
    if (overwrites)
        return stepFor(*document, withPlainLineEnds(written), false, toolContext);
    const qsizetype at = document->text().indexOf(search);
    if (at < 0)
        return textIsMissing(*document);
    return stepFor(*document, document->text().replace(at, search.size(), withPlainLineEnds(written)), false,
                   toolContext);
}

Result<Step> applyPatches(const QJsonObject &arguments, const ToolContext &toolContext)
{
    QJsonArray patches = arguments["patches"].toArray();
    const bool hasSingle = !arguments["path"].toString().isEmpty() && arguments["patch"].isString();
    if (hasSingle == !patches.isEmpty())
        return Error{toolFailed, R"(Give either "path" and "patch", or "patches".)"};
    if (hasSingle)
        patches.append(arguments);
    QMap<QString, Edit> edits;
    for (const QJsonValue patch : std::as_const(patches)) {
        const auto document = openForEdit(patch["path"], toolContext);
        if (!document)
            return document.error();
        const QString &path = document->path().relative;
        const auto text = edit::applyUnifiedPatch(edits.contains(path) ? edits[path].text : document->text(),
                                                  patch["patch"].toString());
        const auto edit = text ? Edit::of(*document, *text) : text.error();
        if (!edit)
            return Error{toolFailed, path + ": " + edit.error().message + " No file was changed."};
        edits.insert(path, *edit);
    }
    return stepFor(edits.values(), arguments["dry_run"].toBool(), toolContext);
}

} // namespace

QList<Tool> editTools()
{
    using enum ToolLevel;
    const Parameter patches{.name = "patches",
                            .description = "For several files; all apply, or none.",
                            .isRequired = false,
                            .type = Parameter::Type::Record,
                            .maxItems = 12,
                            .fields = {pathParameter("path"), textParameter("patch", {})}};
    return {
        {"replace_exact_text",
         Write,
         "Replaces every occurrence of a text in one file. Prefer this for edits.",
         {pathParameter("path"), textParameter("old_text", {}), textParameter("new_text", {}),
          countParameter("expected_occurrences", 0, 100'000), flagParameter("dry_run")},
         replaceExactText},
        {"write_patch",
         Write,
         "Replaces the first occurrence of a text, or writes a whole file.",
         {pathParameter("path"),
          {"mode", "replace if not given.", false, 100, {"replace", "overwrite"}},
          textParameter("search", "For replace.", false),
          textParameter("replace", "For replace.", false),
          textParameter("content", "For overwrite.", false),
          flagParameter("create_if_missing")},
         writePatch},
        {"apply_unified_patch",
         Write,
         "Applies unified diffs to existing files.",
         {pathParameter("path", false), textParameter("patch", "The hunks for that path.", false), patches,
          flagParameter("dry_run")},
         applyPatches},
    };
}

} // namespace cr::agent
