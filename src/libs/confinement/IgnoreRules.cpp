#include "libs/confinement/IgnoreRules.h"

#include "base/Logging.h"
#include "base/TextFile.h"

#include <QDir>
#include <QRegularExpression>

#include <git2.h>
#include <git2/sys/repository.h>

namespace cr::confinement {
namespace {

constexpr qsizetype maxDoubleStars = 5;

/// libgit2 takes exponential time over `*a*a*a…` and over many `**`, and cannot be stopped. It is quick with
/// the equivalent `*[\a]*[\a]*[\a]…`, so rules with several stars are written that way.
QByteArray withBoundedCost(const QString &text)
{
    static const QRegularExpression literalAfterStar(
        R"((?:\\.|\[[!^]?.[^]]{0,200}\])(*SKIP)(*FAIL)|\*\K(?! *$)([^*?[\\/]))");
    QByteArray rules;
    // As Latin-1, since libgit2 matches bytes.
    for (QString rule : QString::fromLatin1(text.toUtf8()).split(u'\n')) {
        if (rule.count(u'*') > 2)
            rule.replace(literalAfterStar, R"([\\1])");
        // A NUL would end the text for libgit2, and make "*" of the "*.log" that PowerShell's >> appends.
        if (rule.count("**") <= maxDoubleStars && !rule.contains(QChar::Null))
            rules += rule.toLatin1() + '\n';
    }
    return rules;
}

std::shared_ptr<git_repository> matcherOf(const QByteArray &rules)
{
    // With no search paths, libgit2 reads none of the user's configuration.
    [[maybe_unused]] static const bool isStarted = [] {
        git_libgit2_init();
        for (const auto level : {GIT_CONFIG_LEVEL_PROGRAMDATA, GIT_CONFIG_LEVEL_SYSTEM, GIT_CONFIG_LEVEL_XDG,
                                 GIT_CONFIG_LEVEL_GLOBAL})
            git_libgit2_opts(GIT_OPT_SET_SEARCH_PATH, level, "");
        return true;
    }();
    git_repository *repository = nullptr;
    git_repository_new(&repository);
    git_ignore_add_rule(q_check_ptr(repository), rules.constData());
    return {repository, git_repository_free};
}

} // namespace

void IgnoreRules::add(const QString &text, qsizetype depth)
{
    if (text.isEmpty())
        return;
    // Both start with "*" also because libgit2, unlike git, drops a "!" rule that seems to undo no earlier
    // one.
    const QByteArray rules = withBoundedCost(text);
    m_files.append({depth, matcherOf("*\n" + rules), matcherOf("*\n!*\n" + rules)});
}

void IgnoreRules::addFile(const QString &path, qsizetype depth)
{
    if (const QFileInfo file(path); !file.isFile() || file.isSymbolicLink())
        return;
    Result<QString> text = readTextFile(path);
    if (!text) {
        warnIfFailed(text.error());
        // The rules on the other lines still keep files out.
        text = readTextFile(path, BadBytes::Replace);
    }
    if (text)
        add(*text, depth);
}

bool IgnoreRules::ignores(const QStringList &names, bool isFolder) const
{
    int isIgnored = 0;
    for (const RuleFile &file : m_files) {
        const QByteArray path = names.mid(file.depth).join(u'/').toUtf8() + (isFolder ? "/" : "");
        git_repository *matcher = (isIgnored != 0 ? file.ignoringTheRest : file.keepingTheRest).get();
        if (git_ignore_path_is_ignored(&isIgnored, matcher, path.constData()) != 0)
            return true;
    }
    return isIgnored != 0;
}

QString repositoryAround(const QString &folder)
{
    for (QString above = folder; above.count(u'/') > 0; above = above.section(u'/', 0, -2)) {
        // A home that is a repository usually ignores everything.
        if (above != QDir::homePath() && QFileInfo::exists(above + "/.git"))
            return above;
    }
    return folder;
}

} // namespace cr::confinement
