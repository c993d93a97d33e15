#include "libs/git/Fingerprint.h"

#include "libs/git/WorkCopy.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QDirIterator>

namespace cr::git {
namespace {

constexpr std::chrono::minutes maxFingerprintTime{2};
constexpr int maxFingerprintTries = 3;
constexpr qsizetype maxIndexListingBytes = 500'000'000;

QByteArray identityBy(qint64 size, qint64 modified)
{
    return QByteArray::number(size) + '@' + QByteArray::number(modified);
}

/// Adds the files of one repository after another.
class FingerprintReader
{
public:
    FingerprintReader(std::shared_ptr<Host> host, const Timeout &timeout)
        : m_host(std::move(host)), m_timeout(timeout)
    {
    }

    /// `place` leads from the project to `folder`: empty, or ending in a slash.
    Result<> add(const QString &folder, const QString &place)
    {
        const auto repository = Repository::find(*m_host, folder, m_timeout);
        const bool isNested = !place.isEmpty();
        // A submodule that is not checked out has no repository, so git finds the one around it.
        const bool isAbsent =
            repository ? !repository->prefix.isEmpty() : repository.error().code == failure::noFolder;
        if (isNested && isAbsent)
            return {};
        if (!repository && repository.error().code != failure::noGit &&
            repository.error().code != failure::gitFailed)
            return repository.error();
        auto copy =
            WorkCopy::takeIds(m_host, repository ? *repository : Repository::empty(folder), m_timeout);
        // The repository around the folder ignores it.
        if (!copy && copy.error().code == failure::noGit)
            copy = WorkCopy::takeIds(m_host, Repository::empty(folder), m_timeout);
        return copy ? addFiles(**copy, place) : copy.error();
    }

    Fingerprint found;

private:
    Result<> addFiles(const WorkCopy &copy, const QString &place)
    {
        const auto index =
            copy.read({.arguments = QStringList{"ls-files", "-z", "-v", "--stage"} + copy.pathspec(),
                       .maxOutputBytes = maxIndexListingBytes},
                      m_timeout);
        if (!index)
            return index.error();
        const Repository &repository = copy.repository();
        const auto inProject = [&](const QString &path) {
            return place + path.mid(repository.prefix.size());
        };

        QSet<QString> unread = copy.leftOut();
        QStringList nested;
        // Each is `tag mode id stage TAB path`. Only with the tag H has git looked at the file.
        for (const QByteArray &record : index->text.split('\0')) {
            const qsizetype tab = record.indexOf('\t');
            if (tab < 0)
                continue;
            const QString path = QString::fromUtf8(record.mid(tab + 1));
            const QByteArray identity = record.mid(2, tab - 4);
            if (identity.startsWith("160000") &&
                !WorkCopy::standsForLargeFile(QString::fromLatin1(identity.mid(7))))
                nested.append(path);
            else if (!record.startsWith('H'))
                unread.insert(path);
            else if (!unread.contains(path))
                found.files.insert(found.files.cend(), inProject(path), identity);
        }
        for (const QString &path : copy.untracked())
            found.untracked.insert(inProject(path));
        for (const QString &path : copy.ignored())
            found.ignored.insert(inProject(path));

        if (!unread.isEmpty()) {
            const auto entries = m_host->inspect(repository.top, unread.values(), m_timeout);
            if (!entries)
                return entries.error();
            for (const auto &[path, entry] : entries->asKeyValueRange())
                found.files.insert(inProject(path), identityBy(entry.size, entry.modified));
        }
        for (const QString &path : nested) {
            if (auto added = add(repository.top + u'/' + path, inProject(path) + u'/'); !added)
                return added;
        }
        return {};
    }

    std::shared_ptr<Host> m_host;
    Timeout m_timeout;
};

Result<Fingerprint> fingerprintWithoutGit(const QString &folder, const Timeout &timeout)
{
    Fingerprint found;
    const QDir root(folder);
    for (QDirIterator files(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
         files.hasNext();) {
        if (*timeout.isCancelled || timeout.deadline.hasExpired())
            return Error{failure::gitMissing, "Without git, this folder has too many files. Install git."};
        const QFileInfo file = files.nextFileInfo();
        const QString path = root.relativeFilePath(file.filePath());
        if (path.startsWith(".git/"))
            continue;
        found.files.insert(path, identityBy(file.size(), file.lastModified().toMSecsSinceEpoch()));
        found.untracked.insert(path);
    }
    return found;
}

} // namespace

Result<Fingerprint> Fingerprint::take(const Location &location, const Scratch &scratch,
                                      const std::atomic_bool &isCancelled)
{
    const Timeout timeout{QDeadlineTimer(maxFingerprintTime), &isCancelled};
    const auto host = openHost(location, scratch);
    Result<> added = host ? Result<>() : host.error();
    // Git fails if a file goes while it reads it.
    for (int tries = 0; host && tries < maxFingerprintTries; ++tries) {
        FingerprintReader reader(*host, timeout);
        added = reader.add(location.path, {});
        if (added)
            return std::move(reader.found);
        if (added.error().code != failure::gitFailed || isCancelled || timeout.deadline.hasExpired())
            break;
    }
    if (added.error().code == failure::gitMissing && location.wslDistribution.isEmpty())
        return fingerprintWithoutGit(location.path, timeout);
    return added.error();
}

QString Fingerprint::digest() const
{
    QCryptographicHash hash(QCryptographicHash::Sha256);
    for (const auto &[path, identity] : files.asKeyValueRange())
        hash.addData(QByteArray(identity + '\t' + path.toUtf8() + '\0'));
    return QString::fromLatin1(hash.result().toHex());
}

QStringList Fingerprint::pathsChangedSince(const Fingerprint &earlier) const
{
    QStringList paths;
    for (const auto &[path, identity] : files.asKeyValueRange()) {
        if (earlier.files.value(path) != identity)
            paths.append(path);
    }
    for (const auto &[path, identity] : earlier.files.asKeyValueRange()) {
        if (!files.contains(path))
            paths.append(path);
    }
    paths.sort();
    return paths;
}

} // namespace cr::git
