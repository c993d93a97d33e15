#include "libs/git/Host.h"

#include <QDateTime>
#include <QDir>
#include <QTemporaryDir>

namespace cr::git {
namespace {

bool writeFile(const QString &path, const QString &text)
{
    QFile file(path);
    return file.open(QIODevice::WriteOnly) && file.write(text.toUtf8()) >= 0 && file.flush();
}

/// Git trusts an index's record of a file only if the index is the newer of the two.
bool copyWithTimes(const QString &from, const QStringList &patterns, const QString &to)
{
    for (const QFileInfo &source : QDir(from).entryInfoList(patterns, QDir::Files)) {
        const QDateTime modified = source.lastModified();
        QFile copy(to + u'/' + source.fileName());
        if (!QFile::copy(source.filePath(), copy.fileName()) ||
            !copy.setPermissions(QFile::ReadOwner | QFile::WriteOwner) || !copy.open(QIODevice::ReadWrite) ||
            !copy.setFileTime(modified, QFile::FileModificationTime))
            return false;
    }
    return true;
}

/// Git for Windows walks into a junction as into any folder.
bool liesBehindLink(const QString &folder, const QString &path)
{
    for (qsizetype slash = path.indexOf(u'/'); slash > 0; slash = path.indexOf(u'/', slash + 1)) {
        const QFileInfo parent(folder + u'/' + path.left(slash));
        if (parent.isSymbolicLink() || parent.isJunction())
            return true;
    }
    return false;
}

class LocalHost : public Host
{
public:
    LocalHost(QString git, Scratch scratch) : m_git(std::move(git)), m_scratch(std::move(scratch)) {}

    Result<Output> runGit(Invocation invocation, const Timeout &timeout) const override
    {
        // Git moves into the project, where Windows would look first for anything that it starts.
        invocation.environment.insert("NoDefaultCurrentDirectoryInExePath", "1");
        return process::runProgram(m_git, invocation, timeout);
    }

    QChar listSeparator() const override { return QDir::listSeparator(); }

    Result<QHash<QString, Entry>> inspect(const QString &folder, const QStringList &paths,
                                          const Timeout &) const override
    {
        QHash<QString, Entry> entries;
        for (const QString &path : paths) {
            const QFileInfo info(folder + u'/' + path);
            if (liesBehindLink(folder, path) || info.isJunction())
                continue;
            if (info.isSymbolicLink())
                entries.insert(path, {Entry::Kind::Symlink});
            else if (info.isDir())
                entries.insert(path, {Entry::Kind::Folder});
            else if (info.isFile() && QFile(info.filePath()).open(QIODevice::ReadOnly))
                entries.insert(path,
                               {Entry::Kind::File, info.size(), info.lastModified().toMSecsSinceEpoch()});
        }
        return entries;
    }

    Result<QString> makeGitFolder(const Seed &seed, const Timeout &) const override
    {
        QDir().mkpath(m_scratch.root);
        QTemporaryDir made(m_scratch.root + u'/' + m_scratch.run + "XXXXXX");
        const QDir folder(made.path());
        if (!made.isValid() || !folder.mkdir("objects") || !folder.mkdir("refs") || !folder.mkdir("info") ||
            !writeFile(folder.filePath("HEAD"), seed.head) ||
            !writeFile(folder.filePath("config"), seed.config) ||
            !copyWithTimes(seed.indexFolder, {"index", "sharedindex.*"}, folder.path()) ||
            !copyWithTimes(seed.infoFolder, {"exclude", "attributes"}, folder.filePath("info")))
            return Error{failure::gitFailed,
                         QString("Git's index cannot be copied to %1. Check that its disk has room, then "
                                 "try again.")
                             .arg(QDir::toNativeSeparators(m_scratch.root))};
        made.setAutoRemove(false);
        return folder.absolutePath();
    }

    void removeGitFolder(const QString &path) const override { QDir(path).removeRecursively(); }

private:
    QString m_git;
    Scratch m_scratch;
};

} // namespace

void removeLeftovers(const Scratch &scratch)
{
    for (const QFileInfo &left : QDir(scratch.root).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        if (!left.fileName().startsWith(scratch.run))
            QDir(left.filePath()).removeRecursively();
    }
}

Result<std::shared_ptr<Host>> openLocalHost(const Location &location, const Scratch &scratch)
{
#ifdef Q_OS_WIN
    // Not git.cmd, whose arguments a shell would read.
    const QString git = process::findProgram("git.exe", location.path);
#else
    const QString git = process::findProgram("git", location.path);
#endif
    if (git.isEmpty())
        return Error{failure::gitMissing, "Git is not on this computer's PATH, outside the project. "
                                          "Install git, then restart CursorRemote."};
    return std::shared_ptr<Host>(std::make_shared<LocalHost>(git, scratch));
}

} // namespace cr::git
