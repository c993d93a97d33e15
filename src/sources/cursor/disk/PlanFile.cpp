#include "sources/cursor/disk/PlanFile.h"

#include "base/TextFile.h"
#include "sources/cursor/disk/PlanText.h"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>

#include <algorithm>

namespace cr::cursor {
namespace {

/// How many of the newest files are opened in search of a title that their names do not show.
constexpr qsizetype maxPlansSearched = 200;

bool isPlanName(const QString &name)
{
    static const QRegularExpression plain(R"(\A[^/\\:\x00-\x1f]+\.plan\.md\z)");
    return plain.match(name).hasMatch() && !name.contains("..");
}

/// Newest first. Paths come only from this listing, never from a card, which also rules out Windows' device
/// names and short names.
QFileInfoList listPlans(const QStringList &folders)
{
    QFileInfoList files;
    for (const QString &folder : folders) {
        // QDir would take an empty name for the working folder.
        if (!folder.isEmpty())
            files += QDir(folder).entryInfoList(QDir::Files | QDir::NoSymLinks);
    }
    files.removeIf([](const QFileInfo &file) { return !isPlanName(file.fileName()); });
    std::stable_sort(files.begin(), files.end(), [](const QFileInfo &a, const QFileInfo &b) {
        return a.lastModified() > b.lastModified();
    });
    return files;
}

/// "fix_cart_1a2b3c4d.plan.md" gives "fix cart".
QString titleInName(const QFileInfo &file)
{
    static const QRegularExpression ending(R"((_[0-9a-f]{8})?\.plan\.md\z)");
    return file.fileName().remove(ending).replace(u'_', u' ');
}

/// File names keep neither case nor all punctuation.
bool nameFits(const QFileInfo &file, const QString &title)
{
    static const QRegularExpression punctuation(R"([^\p{L}\p{N}]+)");
    const QString letters = title.toCaseFolded().remove(punctuation);
    return !letters.isEmpty() && titleInName(file).toCaseFolded().remove(punctuation) == letters;
}

Result<PlanDocument> loadPlan(const QFileInfo &file)
{
    const auto text = readTextFile(file.filePath());
    if (!text)
        return text.error();
    return parsePlan(*text);
}

Error planNotFound()
{
    return {"plan_not_found", "This plan's file is not in Cursor's plan folders; open the plan in Cursor."};
}

Result<PlanDocument> planByName(const QFileInfoList &files, const QString &name)
{
    const auto file = std::find_if(files.begin(), files.end(),
                                   [&name](const QFileInfo &other) { return other.fileName() == name; });
    if (file == files.end())
        return planNotFound();
    auto plan = loadPlan(*file);
    if (plan && plan->title.isEmpty())
        plan->title = titleInName(*file);
    return plan;
}

bool hasSameWords(const PlanDocument &a, const PlanDocument &b)
{
    return a.overview == b.overview && a.markdown == b.markdown &&
           std::equal(a.todos.begin(), a.todos.end(), b.todos.begin(), b.todos.end(),
                      [](const auto &one, const auto &other) { return one.text == other.text; });
}

Result<PlanDocument> planByTitle(const QFileInfoList &files, const QString &title)
{
    std::optional<PlanDocument> newest;
    QString newestName;
    for (qsizetype i = 0; i < files.size(); ++i) {
        const bool isNamedSo = nameFits(files[i], title);
        if (!isNamedSo && i >= maxPlansSearched)
            continue;
        auto plan = loadPlan(files[i]);
        // It may be the one that is meant, so no other may stand in for it.
        if (!plan && isNamedSo)
            return plan;
        if (!plan)
            continue;
        if (plan->title.isEmpty() && isNamedSo)
            plan->title = title;
        if (plan->title.simplified().compare(title, Qt::CaseInsensitive) != 0)
            continue;
        if (!newest) {
            newest = *plan;
            newestName = files[i].fileName();
        } else if (files[i].fileName() != newestName && !hasSameWords(*plan, *newest)) {
            return Error{"ambiguous_plan",
                         "Several different plans have this title; open the plan in Cursor."};
        }
    }
    if (!newest)
        return planNotFound();
    return *newest;
}

} // namespace

Result<PlanDocument> readPlan(const QStringList &planFolders, const QString &fileName, const QString &title)
{
    if (fileName.isEmpty()) {
        const QString wanted = title.simplified();
        return wanted.isEmpty() ? planNotFound() : planByTitle(listPlans(planFolders), wanted);
    }
    if (!isPlanName(fileName))
        return Error{"bad_plan_name", "This card names a file that is not a plan; open the plan in Cursor."};
    return planByName(listPlans(planFolders), fileName);
}

std::optional<PlanDocument> readLatestPlan(const QStringList &planFolders, const QDateTime &earliest)
{
    const QFileInfoList files = listPlans(planFolders);
    if (files.isEmpty() || files.first().lastModified() < earliest)
        return std::nullopt;
    const auto plan = planByName(files, files.first().fileName());
    return plan ? std::optional(*plan) : std::nullopt;
}

} // namespace cr::cursor
