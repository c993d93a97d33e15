#include "sources/agent/tools/SqlFiles.h"

#include "libs/confinement/Confinement.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace cr::agent {
namespace {

/// Quoted texts, and bare words such as the one in `FROM sales.csv`.
QStringList possiblePathsIn(const QString &sql)
{
    static const QRegularExpression word(
        R"re((?|--\N*+()|/\*(?s:.*?)\*/()|'((?:[^']++|'')*+)'|"([^"]*+)"|(\w++(?:\.\w++)++)))re");
    QStringList words;
    for (const QRegularExpressionMatch &match : word.globalMatch(sql))
        words.append(match.captured(1).replace("''", "'"));
    words.removeAll(QString());
    words.removeDuplicates();
    return words;
}

/// Adds the files below `folder` that are named like `pattern`. False if anything there must be kept back.
bool addFilesBelow(const confinement::InsidePath &folder, const QString &pattern, bool isRecursive,
                   confinement::SecretFiles &secrets, QStringList &files)
{
    bool isAllAllowed = true;
    QDirIterator entries(folder.absolute,
                         QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot);
    while (entries.hasNext()) {
        const QFileInfo entry = entries.nextFileInfo();
        const QString name = entry.fileName();
        const QString relative = QDir::cleanPath(folder.relative + u'/' + name);
        if (entry.isSymbolicLink() || entry.isJunction() || name == ".git" ||
            name == confinement::agencyFolder || secrets.contains(relative, entry.isDir()))
            isAllAllowed = false;
        else if (entry.isDir())
            isAllAllowed &=
                isRecursive && addFilesBelow({entry.filePath(), relative}, pattern, true, secrets, files);
        else if (QDir::match(pattern, name))
            files.append(entry.filePath());
    }
    return isAllAllowed;
}

} // namespace

SqlFiles filesNamedIn(const QString &sql, const QString &root, const QString &folder)
{
    static const QRegularExpression wildcard(R"([*?\[])");
    SqlFiles allowed;
    confinement::SecretFiles secrets(root);
    for (const QString &word : possiblePathsIn(sql)) {
        const QString path = QDir::fromNativeSeparators(word);
        const qsizetype firstWildcard = path.indexOf(wildcard);
        const QString fixedPart =
            firstWildcard < 0 ? path : path.left(path.lastIndexOf(u'/', firstWildcard) + 1);
        const auto inside =
            confinement::resolveInside(root, QDir(folder).filePath(fixedPart), confinement::Use::Write);
        if (!inside)
            continue;
        const QFileInfo found(inside->absolute);
        if (found.isDir()) {
            const QString rest = path.mid(fixedPart.size());
            QStringList files;
            if (addFilesBelow(*inside, rest.section(u'/', -1),
                              rest.contains(u'/') || inside->relative != u'.', secrets, files))
                allowed.folders.append(inside->absolute + u'/');
            else if (!rest.isEmpty())
                allowed.files += files << inside->absolute + u'/' + rest;
            continue;
        }
        // DuckDB writes a file under another name first, and keeps a log beside a database.
        allowed.files +=
            {inside->absolute, found.path() + "/tmp_" + found.fileName(), inside->absolute + ".wal"};
        if (!found.exists())
            allowed.folders.append(inside->absolute + u'/');
    }
    return allowed;
}

} // namespace cr::agent
