#include "sources/agent/tools/Tools.h"

#include "base/Masking.h"
#include "libs/edit/LineDiff.h"
#include "libs/index/ProjectWalk.h"
#include "sources/agent/loop/ModelInstructions.h"

#include <QRegularExpression>

#include <algorithm>

namespace cr::agent {
namespace {

constexpr int usualLines = 200;
constexpr int usualLinesOfSeveral = 160;
constexpr int deepestListed = 3;
constexpr int maxMatchesInAFile = 50;
constexpr int maxMatches = 1'000;
constexpr qsizetype maxMatchedLineLength = 300;

Result<QString> pageOf(const QString &path, int firstLine, int maxLines, const ToolContext &toolContext)
{
    const auto document = edit::Document::read(toolContext.root, path, confinement::Use::Read);
    if (!document || !document->exists())
        return document ? Error{toolFailed, path + " does not exist."} : document.error();
    const QStringList lines = edit::splitKeepingEnds(document->text());
    const qsizetype maximum = toolContext.settings.toolOutputLimit;
    QString page;
    qsizetype next = firstLine;
    for (; next <= lines.size() && next < firstLine + maxLines; ++next) {
        const QString line =
            QString::number(next) + ": " + process::abridged(lines[next - 1], maximum).remove(u'\n');
        if (!page.isEmpty() && page.size() + line.size() > maximum)
            break;
        page += line + u'\n';
    }
    return document->path().relative + QString(", lines: %1\n").arg(lines.size()) + page +
           (next <= lines.size() ? QString("[There is more: go on with start_line %1.]\n").arg(next)
                                 : QString());
}

Result<Step> readFile(const QJsonObject &arguments, const ToolContext &toolContext)
{
    const QString path = arguments["path"].toString();
    return Step{"Read", path, [path, arguments, &toolContext]() -> Result<ToolOutput> {
                    const auto page = pageOf(path, arguments["start_line"].toInt(1),
                                             arguments["max_lines"].toInt(usualLines), toolContext);
                    return page ? Result<ToolOutput>({.text = *page, .isPaged = true}) : page.error();
                }};
}

Result<Step> readFiles(const QJsonObject &arguments, const ToolContext &toolContext)
{
    const QStringList paths = arguments["paths"].toVariant().toStringList();
    return Step{"Read", paths.join(", "), [paths, arguments, &toolContext] {
                    QStringList pages;
                    for (const QString &path : paths) {
                        const auto page =
                            pageOf(path, arguments["start_line"].toInt(1),
                                   arguments["max_lines"].toInt(usualLinesOfSeveral), toolContext);
                        pages.append(page ? *page : page.error().message + u'\n');
                    }
                    return ToolOutput{.text = pages.join(u'\n'), .isPaged = true};
                }};
}

ToolOutput linesOr(const QStringList &lines, const QString &none)
{
    return {lines.isEmpty() ? none : lines.join(u'\n')};
}

Result<Step> listFiles(const QJsonObject &arguments, const ToolContext &toolContext)
{
    const auto folder =
        confinement::resolveInside(toolContext.root, arguments["path"].toString(), confinement::Use::Read);
    if (!folder)
        return folder.error();
    const QString prefix = folder->relative == u'.' ? QString() : folder->relative + u'/';
    return Step{"List", folder->relative, [prefix, &toolContext] {
                    QStringList paths;
                    for (const auto &file :
                         index::listProjectFiles(toolContext.root, toolContext.isStopped)) {
                        if (file.path.startsWith(prefix))
                            paths.append(prefix + file.path.mid(prefix.size())
                                                      .section(u'/', 0, deepestListed - 1,
                                                               QString::SectionIncludeTrailingSep));
                    }
                    paths.sort();
                    paths.removeDuplicates();
                    return linesOr(paths, "There are no files there, or only ignored ones.");
                }};
}

QStringList linesMatching(const QRegularExpression &pattern, const QString &path, const QString &text)
{
    QStringList found;
    const QStringList lines = text.split(u'\n');
    for (qsizetype at = 0; at < lines.size() && found.size() < maxMatchesInAFile; ++at) {
        if (!lines[at].contains(pattern))
            continue;
        // That a pattern matches inside a secret would give it away, a letter at a time.
        if (const QString line = maskSecrets(lines[at]); line.contains(pattern))
            found.append(path + QString(":%1: ").arg(at + 1) + line.left(maxMatchedLineLength));
    }
    return found;
}

Result<Step> searchCode(const QJsonObject &arguments, const ToolContext &toolContext)
{
    const QString query = arguments["query"].toString();
    if (const QRegularExpression given(query); !given.isValid())
        return Error{toolFailed, "That is no regular expression: " + given.errorString() + u'.'};
    // The limit keeps a pattern that backtracks from outlasting a Stop.
    const QRegularExpression pattern("(*LIMIT_MATCH=100000)" + query);
    return Step{"Search", query, [pattern, &toolContext] {
                    auto files = index::listProjectFiles(toolContext.root, toolContext.isStopped);
                    std::ranges::sort(files, {}, &index::ProjectFile::path);
                    QStringList found;
                    for (const auto &file : std::as_const(files)) {
                        if (found.size() >= maxMatches || toolContext.isStopped)
                            return linesOr(found << "[There may be more: narrow the pattern.]", {});
                        if (const auto text = index::readSearchableText(toolContext.root, file))
                            found += linesMatching(pattern, file.path, *text);
                    }
                    return linesOr(found, "Nothing matches.");
                }};
}

Result<Step> lookUp(const QJsonObject &arguments, const ToolContext &toolContext)
{
    const QString query = arguments["query"].toString();
    return Step{"Look up", query, [query, limit = arguments["limit"].toInt(usualHitCount), &toolContext] {
                    const auto hits = toolContext.searchIndex(query, limit);
                    return hits ? Result<ToolOutput>({.text = describeHits(*hits), .isPaged = true})
                                : hits.error();
                }};
}

Result<Step> readDiff(const QJsonObject &arguments, const ToolContext &toolContext)
{
    const auto only =
        confinement::resolveInside(toolContext.root, arguments["path"].toString(), confinement::Use::Read);
    if (!only)
        return only.error();
    return Step{"Read the diff of", only->relative, [path = only->relative, &toolContext] {
                    static const QRegularExpression nextFile(R"((?<=\n)(?=--- \N+\n\+\+\+ \N+\n@@))");
                    QStringList files = toolContext.readDiff().split(nextFile, Qt::SkipEmptyParts);
                    files.removeIf([&path](const QString &one) {
                        const QString name = one.section(u'\n', 1, 1) + u'/';
                        return path != u'.' && !name.startsWith("+++ b/" + path + u'/');
                    });
                    return linesOr(files, "Nothing has changed.");
                }};
}

} // namespace

QList<Tool> readTools()
{
    using enum ToolLevel;
    const Parameter start = countParameter("start_line", 1, 10'000'000);
    return {
        {"read_file",
         Read,
         "Reads numbered lines of a text file.",
         {pathParameter("path"), start, countParameter("max_lines", usualLines, 400)},
         readFile},
        {"read_multiple_files",
         Read,
         "The same for several files.",
         {pathParameter("paths", true, 8), start, countParameter("max_lines", usualLinesOfSeveral, 300)},
         readFiles},
        {"list_files",
         Read,
         "Lists a folder, three levels deep, without ignored files.",
         {pathParameter("path", false)},
         listFiles},
        {"search_code",
         Read,
         "Lists the lines that match a Perl-style regular expression.",
         {{.name = "query", .maximum = 1'000}},
         searchCode},
        {"search_index", Read, searchIndexDescription, searchIndexParameters(), lookUp},
        {"read_diff",
         Read,
         "Shows what has changed since this task began.",
         {pathParameter("path", false)},
         readDiff},
    };
}

} // namespace cr::agent
