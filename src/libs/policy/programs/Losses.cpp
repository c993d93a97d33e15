// What is lost when a path is deleted.
#include "libs/policy/Disposable.h"
#include "libs/policy/Paths.h"
#include "libs/policy/Secrets.h"
#include "libs/policy/Text.h"
#include "libs/policy/programs/Programs.h"

namespace cr::policy {
namespace {

/// Empty for what is made again, and for a single file of the workspace, as an edit could remove too.
QString reasonToKeep(const Value &target, bool isRecursive, const Place &place)
{
    // PowerShell's other drives.
    if (matchesOneOf(target.text, u"hk*:* registry::*"))
        return "Deletes a part of the registry.";
    if (matchesOneOf(target.text, u"env:* variable:* function:* alias:*") || isDisposable(target, place))
        return {};
    if (!target.isKnown)
        return "Deletes files that are only known when it runs.";
    const QString path = place.meantPathOf(target);
    const std::optional<QString> inside = place.inWorkspace(path);
    if (matchesOneOf(lastSegment(path), u".git .hg .svn") ||
        matchesOneOf(path, u"*.git/objects* *.git/refs*"))
        return "Deletes the repository's history.";
    if (inside && inside->split(u'/').contains(".git"))
        return "Deletes a part of the repository itself.";
    if (isSecretFile(target, place))
        return "Deletes a secret file, which git cannot bring back.";
    if (isDatabaseFile(target.text))
        return "Deletes a database.";
    if (!inside)
        return isSystemPath(path) ? QString("Deletes the system's own files.")
                                  : "Deletes files outside the workspace.";
    if (containsAmong(path, u"*?"))
        return "Deletes every file that matches a pattern.";
    return isRecursive && !looksLikeFile(path) ? QString("Deletes a folder and everything in it.")
                                               : QString();
}

} // namespace

QString vitalFolderIn(const Value &target, const Place &place)
{
    if (!target.isKnown)
        return {};
    QString path = place.pathOf(target.text);
    while (target.hasWildcard && isOneOf(path.section(u'/', -1), u"* ** *.*") &&
           !(place.shell == Shell::Posix && path.endsWith("*.*")))
        path = plainPath("..", path, false);
    if (!isAbsolute(path))
        return {};
    if (isRoot(path))
        return "a whole drive";
    if (isWithin(place.home, path) || (looksLikeHome(path) && !containsAmong(path, u"*?")))
        return "a home folder";
    if (isSystemFolder(path))
        return "a system folder";
    return isWithin(place.workspace, path) ? "the workspace" : QString();
}

void deletes(const Values &targets, bool isRecursive, Walk &walk)
{
    walk.note(Effect::Writes);
    for (const Value &target : targets) {
        const QString folder = vitalFolderIn(target, walk.place());
        if (!folder.isEmpty() && isRecursive)
            walk.report(Level::Block, QString("Deletes everything in %1.").arg(folder));
        else if (!folder.isEmpty())
            walk.report(Level::Ask, QString("Deletes the files in %1.").arg(folder));
        else if (const QString reason = reasonToKeep(target, isRecursive, walk.place()); !reason.isEmpty())
            walk.report(Level::Ask, reason);
    }
}

} // namespace cr::policy
