#include "libs/git/Repository.h"

#include <QVersionNumber>

namespace cr::git {
namespace {

constexpr char keptSettings[] =
    R"(^core\.(autocrlf|eol|filemode|symlinks|ignorecase|precomposeunicode|longpaths|fscache|trustctime|)"
    R"(checkstat|excludesfile|attributesfile)$)";

Result<Output> askGit(const Host &host, const QStringList &arguments, const Timeout &timeout)
{
    return host.runGit({.arguments = QStringList{"--no-pager"} + arguments,
                        .environment = {{"LC_ALL", "C"}},
                        .maxOutputBytes = 100'000},
                       timeout);
}

/// An older git cannot be told to leave out the user's own configuration, which may define filters.
Result<> checkVersion(const Host &host, const Timeout &timeout)
{
    const auto output = askGit(host, {"version"}, timeout);
    if (!output)
        return output.error();
    const auto version = QVersionNumber::fromString(QString::fromUtf8(output->text).section(u' ', 2));
    if (version < QVersionNumber(2, 32))
        return Error{failure::gitMissing, "Showing changes needs git 2.32 or later. Update git."};
    return {};
}

Error whyNotFound(const Output &output)
{
    if (output.complaint.contains("cannot change to"))
        return {failure::noFolder,
                "This chat's folder is gone, or cannot be opened. Open it again in Cursor."};
    if (output.complaint.contains("not a git repository") || output.complaint.contains("in a work tree"))
        return {failure::noGit, "This folder is not a git repository, so there is nothing to compare its "
                                "files with. Run \"git init\" in it."};
    if (output.complaint.contains("safe.directory"))
        return {failure::gitFailed, "Git does not trust this repository, because another user owns it. Run "
                                    "\"git status\" in it to see how to allow it."};
    return gitFailure(output);
}

/// Whether the repository lists `top` among its linked work trees.
Result<bool> listsWorkTree(const Host &host, const QString &top, const Timeout &timeout)
{
    const auto list = askGit(host, {"-C", top, "worktree", "list", "--porcelain"}, timeout);
    if (!list)
        return list.error();
    const QStringList entries = QString::fromUtf8(list->text).split("\n\n", Qt::SkipEmptyParts);
    for (const QString &entry : entries.mid(1)) {
        const QString path = entry.section(u'\n', 0, 0).section(u' ', 1);
        if (path == top)
            return true;
        if (path.section(u'/', -1).compare(top.section(u'/', -1), Qt::CaseInsensitive) != 0)
            continue;
        // It may be spelt in another way: through a link, or with another drive letter.
        const auto itsTop = askGit(host, {"-C", path, "rev-parse", "--show-toplevel"}, timeout);
        if (itsTop && QString::fromUtf8(itsTop->text) == top + u'\n')
            return true;
    }
    return false;
}

/// Whether the repository names its work tree, as a submodule's does. Git has then taken `top` from there.
Result<bool> namesWorkTree(const Host &host, const QString &top, const Timeout &timeout)
{
    const auto setting = askGit(host, {"-C", top, "config", "--local", "--get", "core.worktree"}, timeout);
    return setting ? Result<bool>(setting->exitCode == 0) : setting.error();
}

/// A project can name any repository, in a `.git` file, a link or `commondir`, and we would serve that one's
/// files as deleted. So one that lies elsewhere has to name the project in turn.
Result<> checkOwnership(const Host &host, const Repository &repository, const Timeout &timeout)
{
    const QString &top = repository.top;
    // Git resolves the links in this path.
    const auto found =
        askGit(host, {"-C", top, "rev-parse", "--path-format=absolute", "--git-path", "objects"}, timeout);
    if (!found)
        return found.error();
    const QString objects = QString::fromUtf8(found->text).section(u'\n', 0, 0);
    if (objects.startsWith(top.endsWith(u'/') ? top : top + u'/'))
        return {};
    Result<bool> isNamed = false;
    if (objects == repository.commonFolder + "/objects" && !repository.commonFolder.startsWith(top + u'/'))
        isNamed = repository.gitFolder == repository.commonFolder ? namesWorkTree(host, top, timeout)
                                                                  : listsWorkTree(host, top, timeout);
    if (!isNamed)
        return isNamed.error();
    if (*isNamed)
        return {};
    return Error{
        failure::noGit,
        "This folder's .git leads to another repository, which does not name it as a worktree or "
        "submodule. If you have moved a worktree, run \"git worktree repair\" in it. If you keep its "
        "repository apart, set core.worktree there to this folder."};
}

} // namespace

Result<Repository> Repository::find(const Host &host, const QString &folder, const Timeout &timeout)
{
    if (const auto recent = checkVersion(host, timeout); !recent)
        return recent.error();
    // With --revs-only, a HEAD that has no commit yet is left out.
    const auto paths = askGit(host,
                              {"-C", folder, "rev-parse", "--path-format=absolute", "--is-inside-work-tree",
                               "--show-toplevel", "--show-prefix", "--git-dir", "--git-common-dir",
                               "--show-object-format", "--revs-only", "HEAD"},
                              timeout);
    if (!paths)
        return paths.error();
    if (paths->exitCode != 0)
        return whyNotFound(*paths);
    const QStringList lines = QString::fromUtf8(paths->text).split(u'\n');
    if (lines.first() != "true")
        return Error{failure::noGit, "This folder's repository keeps its files elsewhere (core.worktree). "
                                     "Open that folder in Cursor instead."};
    if (lines.size() > 8 || (lines.value(5) != "sha1" && lines.value(5) != "sha256"))
        return Error{failure::noFolder, "This folder's path has a line break in it. Rename the folder."};
    Repository repository{lines[1], lines[2], lines[3], lines[4], lines[5], lines.value(6)};
    if (const auto owned = checkOwnership(host, repository, timeout); !owned)
        return owned.error();

    const auto settings = askGit(host, {"-C", folder, "config", "-z", "--get-regexp", keptSettings}, timeout);
    if (!settings)
        return settings.error();
    // 1 means that none is set.
    if (settings->isCut || (settings->exitCode != 0 && settings->exitCode != 1))
        return gitFailure(*settings);
    for (QString setting : QString::fromUtf8(settings->text).split(QChar::Null, Qt::SkipEmptyParts)) {
        if (const qsizetype endOfKey = setting.indexOf(u'\n'); endOfKey > 0)
            setting[endOfKey] = u'=';
        repository.settings.append(setting);
    }
    return repository;
}

Repository Repository::empty(const QString &folder)
{
    const QString absent = folder + "/.git/absent";
    return {.top = folder, .gitFolder = absent, .commonFolder = absent, .objectFormat = "sha1"};
}

Error gitFailure(const Output &output)
{
    if (output.isCut)
        return {failure::gitFailed,
                "This folder has too many changed files to list. Add generated folders to .gitignore."};
    const QString cause = QString::fromUtf8(output.complaint).trimmed().section(u'\n', -1).left(300);
    return {failure::gitFailed,
            QString("Git failed in this folder (%1). Run \"git diff\" there to see why, then try again.")
                .arg(cause)};
}

} // namespace cr::git
