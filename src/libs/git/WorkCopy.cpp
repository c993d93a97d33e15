#include "libs/git/WorkCopy.h"

#include <QCryptographicHash>

#include <algorithm>

namespace cr::git {
namespace {

constexpr qint64 maxBytesCopied = 32'000'000;
constexpr qsizetype maxFilesCopied = 2'000;

/// A stand-in's id starts with one of these.
constexpr char largeFileMark[] = "ffffffffffffffff";
constexpr char repositoryMark[] = "eeeeeeeeeeeeeeee";

QString configFor(const Repository &repository)
{
    return repository.objectFormat == "sha1"
               ? QString()
               : "[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = " +
                     repository.objectFormat + u'\n';
}

qsizetype idLength(const Repository &repository)
{
    return repository.objectFormat == "sha1" ? 40 : 64;
}

/// As in C, since a path may hold the list's separator.
QString quotedForList(QString path)
{
    return u'"' + path.replace("\\", "\\\\").replace("\"", "\\\"") + u'"';
}

} // namespace

WorkCopy::WorkCopy(std::shared_ptr<Host> host, Repository repository, QString gitFolder)
    : m_host(std::move(host)), m_repository(std::move(repository)), m_gitFolder(std::move(gitFolder))
{
}

WorkCopy::~WorkCopy()
{
    m_host->removeGitFolder(m_gitFolder);
}

Result<std::unique_ptr<WorkCopy>> WorkCopy::take(const Location &location, const Scratch &scratch,
                                                 const Timeout &timeout)
{
    const auto host = openHost(location, scratch);
    if (!host)
        return host.error();
    const auto repository = Repository::find(**host, location.path, timeout);
    return repository ? make(*host, *repository, Kept::Contents, timeout) : repository.error();
}

Result<std::unique_ptr<WorkCopy>> WorkCopy::takeIds(const std::shared_ptr<Host> &host,
                                                    const Repository &repository, const Timeout &timeout)
{
    return make(host, repository, Kept::Ids, timeout);
}

Result<std::unique_ptr<WorkCopy>> WorkCopy::make(const std::shared_ptr<Host> &host,
                                                 const Repository &repository, Kept kept,
                                                 const Timeout &timeout)
{
    const auto gitFolder = host->makeGitFolder(
        {.head = repository.head.isEmpty() ? QString("ref: refs/heads/unborn") : repository.head,
         .config = configFor(repository),
         .indexFolder = repository.gitFolder,
         .infoFolder = repository.commonFolder + "/info"},
        timeout);
    if (!gitFolder)
        return gitFolder.error();
    std::unique_ptr<WorkCopy> copy(new WorkCopy(host, repository, *gitFolder));
    if (const auto recorded = copy->record(kept, timeout); !recorded)
        return recorded.error();
    return copy;
}

bool WorkCopy::standsForLargeFile(const QString &object)
{
    return object.startsWith(largeFileMark);
}

Result<Output> WorkCopy::read(Invocation invocation, const Timeout &timeout, const WorkCopy *earlier) const
{
    QString lenders = quotedForList(m_repository.commonFolder + "/objects");
    if (earlier)
        lenders += m_host->listSeparator() + quotedForList(earlier->m_gitFolder + "/objects");
    invocation.environment.insert("GIT_ALTERNATE_OBJECT_DIRECTORIES", lenders);
    return store(std::move(invocation), timeout);
}

Result<Output> WorkCopy::store(Invocation invocation, const Timeout &timeout) const
{
    QStringList options{"--no-pager",     "--literal-pathspecs",      "-C",
                        m_repository.top, "--git-dir=" + m_gitFolder, "--work-tree=."};
    for (const QString &setting : m_repository.settings + QStringList{"core.safecrlf=false"})
        options << "-c" << setting;
    invocation.arguments = options + invocation.arguments;
    invocation.environment.insert(
        {{"LC_ALL", "C"}, {"GIT_CONFIG_NOSYSTEM", "1"}, {"GIT_CONFIG_GLOBAL", m_gitFolder + "/absent"}});
    auto output = m_host->runGit(invocation, timeout);
    if (output && (output->isCut ? !invocation.mayBeCut : output->exitCode != 0))
        return gitFailure(*output);
    return output;
}

QStringList WorkCopy::pathspec() const
{
    return m_repository.prefix.isEmpty() ? QStringList{"--"} : QStringList{"--", m_repository.prefix};
}

Result<QString> WorkCopy::tree(const Timeout &timeout)
{
    const std::scoped_lock lock(m_treeMutex);
    if (!m_tree.isEmpty())
        return m_tree;
    // A tree cannot hold the conflicts that remain: those outside the project, and those left out.
    const auto conflicts = read({{"ls-files", "-z", "--unmerged"}}, timeout);
    if (!conflicts)
        return conflicts.error();
    QByteArray removals;
    for (const QString &record : parseRecords(conflicts->text))
        removals += removal(record.section(u'\t', 1));
    if (const auto removed = editIndex(removals, timeout); !removed)
        return removed.error();
    const auto written = store({{"write-tree", "--missing-ok"}}, timeout);
    if (!written)
        return written.error();
    m_tree = QString::fromLatin1(written->text.trimmed());
    return m_tree;
}

Result<QString> WorkCopy::treeOf(const QByteArray &entries, const Timeout &timeout) const
{
    // Named after its entries, the index cannot hold any others from an earlier call.
    const QByteArray name = QCryptographicHash::hash(entries, QCryptographicHash::Sha1).toHex();
    const QMap<QString, QString> ownIndex{{"GIT_INDEX_FILE", m_gitFolder + u'/' + QString::fromLatin1(name)}};
    if (const auto filled = store({{"update-index", "-z", "--index-info"}, ownIndex, entries}, timeout);
        !filled)
        return filled.error();
    const auto written = store({{"write-tree", "--missing-ok"}, ownIndex}, timeout);
    if (!written)
        return written.error();
    return QString::fromLatin1(written->text.trimmed());
}

Result<> WorkCopy::record(Kept kept, const Timeout &timeout)
{
    const auto dirty = findDirty(timeout);
    if (!dirty)
        return dirty.error();
    const auto entries = inspect(*dirty, timeout);
    if (!entries)
        return entries.error();

    QByteArray edits;
    QByteArray pathsToCopy;
    qint64 room = maxBytesCopied;
    for (const auto &[path, state] : *dirty) {
        const bool isThere = entries->contains(path);
        const Host::Entry entry = entries->value(path);
        if (state == DirtyPath::State::Deleted || (state == DirtyPath::State::Conflicted && !isThere)) {
            edits += removal(path);
            m_deleted.insert(path);
        } else if (state == DirtyPath::State::UntrackedRepository) {
            edits += standIn(path, repositoryMark, path);
        } else if (entry.kind == Host::Entry::Kind::File && entry.size > maxFileBytes) {
            edits += standIn(path, largeFileMark, QString("%1 %2").arg(entry.size).arg(entry.modified));
        } else if (!isThere || entry.size > room) {
            m_leftOut.insert(path);
        } else {
            pathsToCopy += path.toUtf8() + '\0';
            room -= entry.size;
        }
    }
    if (const auto edited = editIndex(edits, timeout); !edited)
        return edited.error();
    if (pathsToCopy.isEmpty())
        return {};
    QStringList arguments{"update-index", "--add", "--remove", "--replace", "-z", "--stdin"};
    if (kept == Kept::Ids)
        arguments.insert(1, "--info-only");
    const auto copied = store({.arguments = arguments, .input = pathsToCopy}, timeout);
    return copied ? Result<>() : copied.error();
}

Result<QList<DirtyPath>> WorkCopy::findDirty(const Timeout &timeout)
{
    // To see whether a submodule's own files have changed, git would run under that one's configuration.
    const auto status = read({QStringList{"status", "--porcelain", "-z", "--no-renames", "--ignored=matching",
                                          "--untracked-files=all", "--ignore-submodules=dirty"} +
                              pathspec()},
                             timeout);
    if (!status)
        return status.error();
    QList<DirtyPath> dirty = parseStatus(status->text);
    // Git has not looked inside the project then, and "no changes" would be false.
    if (std::ranges::any_of(
            dirty, [this](const DirtyPath &one) { return m_repository.prefix.startsWith(one.path + u'/'); }))
        return Error{failure::noGit,
                     "This folder lies inside a git repository that leaves it out. Run \"git init\" "
                     "in it, or remove it from that repository's .gitignore."};
    for (const auto &[path, state] : dirty) {
        if (state == DirtyPath::State::Ignored)
            m_ignored.insert(path);
        else if (state == DirtyPath::State::Untracked)
            m_untracked.insert(path);
    }
    dirty.removeIf([](const DirtyPath &one) { return one.state == DirtyPath::State::Ignored; });
    return dirty;
}

/// Git lists tracked files first, so those are the last to be left out.
Result<QHash<QString, Host::Entry>> WorkCopy::inspect(const QList<DirtyPath> &dirty,
                                                      const Timeout &timeout) const
{
    QStringList paths;
    for (const auto &[path, state] : dirty) {
        if (state == DirtyPath::State::Conflicted ||
            (state != DirtyPath::State::Deleted && paths.size() < maxFilesCopied))
            paths.append(path);
    }
    if (paths.isEmpty())
        return QHash<QString, Host::Entry>();
    return m_host->inspect(m_repository.top, paths, timeout);
}

QByteArray WorkCopy::removal(const QString &path) const
{
    return "0 " + QByteArray(idLength(m_repository), '0') + '\t' + path.toUtf8() + '\0';
}

/// A submodule's entry, which is the one kind whose object git never looks for.
QByteArray WorkCopy::standIn(const QString &path, const QByteArray &mark, const QString &identity) const
{
    const QByteArray id =
        mark + QCryptographicHash::hash(identity.toUtf8(), QCryptographicHash::Sha256).toHex();
    return "160000 " + id.left(idLength(m_repository)) + '\t' + path.toUtf8() + '\0';
}

/// Also with nothing to edit: a sparse index is written out in full, which store() could not do.
Result<Output> WorkCopy::editIndex(const QByteArray &entries, const Timeout &timeout) const
{
    return read(
        {.arguments = {"update-index", "--force-write-index", "-z", "--index-info"}, .input = entries},
        timeout);
}

} // namespace cr::git
