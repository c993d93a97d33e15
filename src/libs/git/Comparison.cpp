#include "libs/git/Comparison.h"

#include "libs/git/PatchWriter.h"

#include <algorithm>

namespace cr::git {
namespace {

constexpr qsizetype maxFilesListed = 1'000;
constexpr qsizetype maxFileDiffBytes = 500'000;
constexpr qsizetype maxFileDiffLines = 5'000;

/// Files are copied without sight of their last commit, so one that was committed with CRLF may lose it.
constexpr char ignoreLineEndings[] = "--ignore-cr-at-eol";

Result<QString> idIn(const Result<Output> &output)
{
    if (!output)
        return output.error();
    return QString::fromLatin1(output->text.trimmed());
}

/// Of a rename with one hidden path, the other half remains.
QList<ObjectChange> without(const QSet<QString> &hidden, const QList<ObjectChange> &changes)
{
    using enum FileChange::Status;
    QList<ObjectChange> kept;
    for (const auto &[file, oldObject, newObject, oldMode, newMode] : changes) {
        const bool hasOldPath = file.status == Renamed && !hidden.contains(file.oldPath);
        if (hidden.contains(file.path) && hasOldPath)
            kept.append({{file.oldPath, {}, Deleted, file.content}, oldObject, {}, oldMode, {}});
        else if (hidden.contains(file.path))
            continue;
        else if (file.status == Renamed && !hasOldPath)
            kept.append({{file.path, {}, Added, file.content}, {}, newObject, {}, newMode});
        else
            kept.append({file, oldObject, newObject, oldMode, newMode});
    }
    return kept;
}

} // namespace

Comparison::Comparison(std::unique_ptr<WorkCopy> now, WorkCopy *earlier)
    : m_now(std::move(now)), m_earlier(earlier)
{
}

Result<Comparison> Comparison::make(std::unique_ptr<WorkCopy> now, WorkCopy *earlier, const Timeout &timeout)
{
    if (earlier && earlier->repository().top != now->repository().top)
        return Error{failure::gitFailed, "This folder has become part of another repository since then. "
                                         "Compare with the last commit instead."};
    Comparison comparison(std::move(now), earlier);
    if (const auto found = comparison.findChanges(timeout); !found)
        return found.error();
    return comparison;
}

ChangeList Comparison::list() const
{
    ChangeList list{.isTruncated = m_hasLeftOut || m_changes.size() > maxFilesListed};
    for (const ObjectChange &change : m_changes.mid(0, maxFilesListed))
        list.files.append(change.file);
    return list;
}

Result<FileDiff> Comparison::diff(const QString &path, const Timeout &timeout) const
{
    const auto change =
        std::ranges::find_if(m_changes, [&path](const ObjectChange &one) { return one.file.path == path; });
    if (change == m_changes.end())
        return Error{failure::unknownFile, "That file is not among the changes any more. Refresh the list."};
    FileDiff diff{change->file};
    if (diff.file.content != FileChange::Content::Text)
        return diff;

    QStringList objects{change->oldObject, change->newObject};
    if (const qsizetype absent = objects.indexOf(QString()); absent >= 0) {
        const auto empty = idIn(m_now->store({{"hash-object", "-w", "--stdin"}}, timeout));
        if (!empty)
            return empty.error();
        objects[absent] = *empty;
    }
    const auto patch =
        m_now->read({.arguments = {"diff", "--text", ignoreLineEndings, objects[0], objects[1], "--"},
                     .maxOutputBytes = maxFileDiffBytes,
                     .mayBeCut = true},
                    timeout, m_earlier);
    if (!patch)
        return patch.error();
    if (patch->isCut || patch->text.count('\n') > maxFileDiffLines)
        diff.file.content = FileChange::Content::TooLarge;
    else
        diff.hunks = parseHunks(patch->text);
    return diff;
}

Result<Patch> Comparison::patch(const confinement::SecretFiles &secrets, const Timeout &timeout) const
{
    auto written = writePatch(m_changes, *m_now, m_earlier, secrets, timeout);
    if (written)
        written->list = list();
    return written;
}

Result<QString> Comparison::baseTree(const Timeout &timeout) const
{
    if (m_earlier)
        return m_earlier->tree(timeout);
    if (!m_now->repository().head.isEmpty())
        return m_now->repository().head;
    return idIn(m_now->store({{"hash-object", "-t", "tree", "--stdin"}}, timeout));
}

Result<> Comparison::findChanges(const Timeout &timeout)
{
    const auto base = baseTree(timeout);
    if (!base)
        return base.error();
    const auto output = m_now->read({QStringList{"diff-index", "--cached", "-z", "--raw", "--numstat", "-M",
                                                 ignoreLineEndings, "--ignore-submodules=none", *base} +
                                     m_now->pathspec()},
                                    timeout, m_earlier);
    if (!output)
        return output.error();
    m_changes = parseChanges(output->text);
    const auto ignored = findIgnored(*base, timeout);
    if (!ignored)
        return ignored.error();
    const QSet<QString> leftOut = m_now->leftOut() + (m_earlier ? m_earlier->leftOut() : QSet<QString>());
    m_hasLeftOut = !leftOut.isEmpty();
    m_changes = without(leftOut + *ignored, m_changes);

    const QString &prefix = m_now->repository().prefix;
    m_changes.removeIf(
        [&prefix](const ObjectChange &change) { return !change.file.path.startsWith(prefix); });
    for (auto &[file, oldObject, newObject, oldMode, newMode] : m_changes) {
        file.path.remove(0, prefix.size());
        file.oldPath.remove(0, prefix.size());
        if (WorkCopy::standsForLargeFile(oldObject) || WorkCopy::standsForLargeFile(newObject))
            file.content = FileChange::Content::TooLarge;
    }
    return {};
}

/// A file that has been ignored since, such as a .env, looks deleted, and its diff would be all its lines.
Result<QSet<QString>> Comparison::findIgnored(const QString &base, const Timeout &timeout) const
{
    QSet<QString> gone;
    for (const ObjectChange &change : m_changes) {
        const QString &path = change.newObject.isEmpty() ? change.file.path : change.file.oldPath;
        if (!path.isEmpty() && !m_now->isDeleted(path))
            gone.insert(path);
    }
    if (gone.isEmpty())
        return gone;
    const auto output = m_now->read(
        {QStringList{"ls-files", "-z", "--cached", "--ignored", "--exclude-standard", "--with-tree=" + base} +
         m_now->pathspec()},
        timeout, m_earlier);
    if (!output)
        return output.error();
    const QStringList ignored = parseRecords(output->text);
    return gone & QSet<QString>(ignored.begin(), ignored.end());
}

} // namespace cr::git
