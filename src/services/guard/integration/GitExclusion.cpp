#include "services/guard/integration/GitExclusion.h"

#include "settings/Settings.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>

namespace cr::integration {
namespace {

bool isInRepository(const QString &root)
{
    QDir folder(root);
    while (!folder.exists(".git")) {
        if (!folder.cdUp())
            return false;
    }
    return true;
}

/// Nothing if it has failed. Exit code 1 only means that nothing matched.
std::optional<QString> askGit(const QString &root, const QStringList &arguments)
{
    QProcessEnvironment environment = environmentWithoutSecrets();
    for (const QString &name : environment.keys().filter(QRegularExpression("^GIT_")))
        environment.remove(name);
    environment.insert("GIT_NO_LAZY_FETCH", "1");
    QProcess git;
    git.setProcessEnvironment(environment);
    // A repository's configuration can name a program that reading the index would start.
    git.start(QStandardPaths::findExecutable("git"),
              QStringList{"-C", root, "-c", "core.fsmonitor="} + arguments);
    if (!git.waitForFinished(10'000) || git.exitStatus() != QProcess::NormalExit || git.exitCode() > 1)
        return std::nullopt;
    return QString::fromUtf8(git.readAllStandardOutput());
}

} // namespace

GitExclusion GitExclusion::of(const QString &root, const QString &name)
{
    if (!isInRepository(root))
        return {};
    const auto places = askGit(root, {"rev-parse", "--git-path", "info/exclude", "--show-prefix"});
    const auto tracked = askGit(root, {"ls-files", "--", ":(icase)" + name});
    const auto rule = askGit(root, {"check-ignore", "--verbose", "--no-index", "--", name});
    const QString path =
        QDir::cleanPath(QDir(root).absoluteFilePath(places.value_or(QString()).section(u'\n', 0, 0)));
    const auto before = contentOf(path);
    if (!places || !tracked || !rule || !before || isBehindLink(path, path.section(u'/', 0, -3)))
        return {"cannot be kept out of git, since git is missing or cannot read this repository. Mend that, "
                "and run this again."};

    static const QRegularExpression wildcard(R"(([\\*?\[]))");
    // Worktrees share the file, so each has lines of its own.
    const QByteArray lines =
        "\n# CursorRemote's token is in this file (" + fingerprintOf(root.toUtf8()).left(8).toLatin1() +
        ").\n/" + QString(places->section(u'\n', 1, 1) + name).replace(wildcard, R"(\\1)").toUtf8() + '\n';
    const QByteArray old = before->value_or(QByteArray());
    const QByteArray others = QByteArray(old).replace(lines, "");
    GitExclusion exclusion{{},
                           {path, *before, others == old ? old + lines : old},
                           {path, *before,
                            others == old      ? *before
                            : others.isEmpty() ? Content()
                                               : others}};
    if (!tracked->isEmpty())
        exclusion.obstacle =
            "is tracked by git, so a token in it would be committed. Run \"git rm --cached " + name +
            "\" and then this again; servers that your team shares can go into each ~/.cursor/mcp.json.";
    else if (rule->contains(QRegularExpression(R"(:\d+:!)")))
        exclusion.obstacle = "is let into git by a \"!\" rule in a .gitignore, so a token in it could be "
                             "committed. Remove that rule, and run this again.";
    return exclusion;
}

} // namespace cr::integration
