#include "libs/index/ProjectWalk.h"

#include "base/Masking.h"
#include "base/TextFile.h"
#include "libs/confinement/Confinement.h"

#include <QDateTime>
#include <QDirIterator>
#include <QStringConverter>

namespace cr::index {
namespace {

constexpr qint64 maxSearchedBytes = 1'000'000;

struct Walk {
    const std::atomic_bool &isStopped;
    confinement::SecretFiles secrets;
    QList<ProjectFile> files;
    QStringList names; ///< From the repository's top, which may lie above the project.
    confinement::IgnoreRules rules;

    void addRules(const QString &folder)
    {
        rules.addFile(folder + "/.git/info/exclude", names.size());
        rules.addFile(folder + "/.gitignore", names.size());
    }

    void enter(const QString &folder, const QString &prefix)
    {
        static const QStringList ofTools{
            ".git", confinement::agencyFolder, ".cache", "node_modules", "__pycache__", ".venv"};
        const confinement::IgnoreRules before = rules;
        addRules(folder);
        QDirIterator entries(folder, QDir::Files | QDir::Dirs | QDir::Hidden | QDir::NoDotAndDotDot);
        while (entries.hasNext() && !isStopped) {
            const QFileInfo entry = entries.nextFileInfo();
            const QString name = entry.fileName();
            if (entry.isSymLink() || entry.isJunction() || ofTools.contains(name))
                continue;
            names.append(name);
            if (!rules.ignores(names, entry.isDir()) && !secrets.contains(prefix + name, entry.isDir()))
                take(entry, prefix + name);
            names.removeLast();
        }
        rules = before;
    }

    void take(const QFileInfo &entry, const QString &path)
    {
        if (entry.isDir())
            enter(entry.filePath(), path + u'/');
        else if (entry.isFile())
            files.append({path, entry.size(), entry.lastModified().toMSecsSinceEpoch()});
    }
};

} // namespace

QList<ProjectFile> listProjectFiles(const QString &root, const std::atomic_bool &isStopped)
{
    Walk walk{isStopped, confinement::SecretFiles(root)};
    QString above = confinement::repositoryAround(root);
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
    return text.contains(QChar::Null) || holdsPrivateKey(text) ? std::nullopt : std::optional(text);
}

} // namespace cr::index
