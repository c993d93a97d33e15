#include "libs/index/ProjectWalk.h"

#include "base/Logging.h"
#include "base/TextFile.h"
#include "libs/confinement/Confinement.h"
#include "libs/index/IgnoreRules.h"

#include <QDateTime>
#include <QDirIterator>
#include <QStringConverter>

namespace cr::index {
namespace {

constexpr qint64 maxSearchedBytes = 1'000'000;

struct Walk {
    const std::atomic_bool &isStopped;
    QList<ProjectFile> files;
    QStringList names; ///< From the repository's top, which may lie above the project.
    IgnoreRules rules;
    IgnoreRules cursorRules; ///< Apart, so that an exception of one kind undoes nothing of the other.

    void addRules(const QString &folder)
    {
        const auto add = [this](IgnoreRules &to, const QString &path) {
            if (!QFileInfo(path).isFile() || confinement::isLink(path))
                return;
            Result<QString> text = readTextFile(path);
            if (!text) {
                warnIfFailed(text.error());
                // The rules on the other lines still keep files out.
                text = readTextFile(path, BadBytes::Replace);
            }
            if (text)
                to.add(*text, names.size());
        };
        add(rules, folder + "/.git/info/exclude");
        add(rules, folder + "/.gitignore");
        add(cursorRules, folder + "/.cursorignore");
    }

    void enter(const QString &folder, const QString &prefix)
    {
        static const QStringList ofTools{
            ".git", confinement::agencyFolder, ".cache", "node_modules", "__pycache__", ".venv"};
        const std::pair before{rules, cursorRules};
        addRules(folder);
        QDirIterator entries(folder, QDir::Files | QDir::Dirs | QDir::Hidden | QDir::NoDotAndDotDot);
        while (entries.hasNext() && !isStopped) {
            const QFileInfo entry = entries.nextFileInfo();
            const QString name = entry.fileName();
            if (entry.isSymLink() || entry.isJunction() || ofTools.contains(name))
                continue;
            names.append(name);
            if (!rules.ignores(names, entry.isDir()) && !cursorRules.ignores(names, entry.isDir()))
                take(entry, prefix + name);
            names.removeLast();
        }
        std::tie(rules, cursorRules) = before;
    }

    void take(const QFileInfo &entry, const QString &path)
    {
        if (entry.isDir())
            enter(entry.filePath(), path + u'/');
        else if (entry.isFile() && !confinement::isSecretPath(path))
            files.append({path, entry.size(), entry.lastModified().toMSecsSinceEpoch()});
    }
};

/// `root` itself if it is in no repository.
QString repositoryAround(const QString &root)
{
    for (QString folder = root; folder.count(u'/') > 0; folder = folder.section(u'/', 0, -2)) {
        // A home that is a repository usually ignores everything.
        if (folder != QDir::homePath() && QFileInfo::exists(folder + "/.git"))
            return folder;
    }
    return root;
}

} // namespace

QList<ProjectFile> listProjectFiles(const QString &root, const std::atomic_bool &isStopped)
{
    Walk walk{isStopped};
    QString above = repositoryAround(root);
    for (const QString &name : root.mid(above.size()).split(u'/', Qt::SkipEmptyParts)) {
        walk.addRules(above);
        walk.names.append(name);
        above += u'/' + name;
    }
    walk.enter(root, {});
    return walk.files;
}

std::optional<QString> readSearchableText(const QString &root, const ProjectFile &file)
{
    QFile opened(root + u'/' + file.path);
    if (file.size > maxSearchedBytes || !opened.open(QIODevice::ReadOnly))
        return std::nullopt;
    const QByteArray bytes = opened.read(file.size);
    if (bytes.contains('\0') && !QStringConverter::encodingForData(bytes))
        return std::nullopt;
    const QString text = decodeText(bytes).text;
    return text.contains(QChar::Null) || confinement::holdsPrivateKey(text) ? std::nullopt
                                                                            : std::optional(text);
}

} // namespace cr::index
