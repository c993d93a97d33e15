#include "libs/git/PatchWriter.h"

#include "base/Masking.h"

#include <QRegularExpression>

#include <algorithm>
#include <limits>

namespace cr::git {
namespace {

constexpr qsizetype maxPatchBytes = 10'000'000;

using SizeByObject = QHash<QString, qint64>;

bool canBePatched(const ObjectChange &change)
{
    return change.file.content == FileChange::Content::Text ||
           change.file.content == FileChange::Content::Symlink;
}

QByteArray indexEntry(const QString &mode, const QString &object, const QString &path)
{
    return object.isEmpty() ? QByteArray() : QString(mode + u' ' + object + u'\t' + path).toUtf8() + '\0';
}

/// The start of the id of each file whose hunks show a secret. That is its new version's, unless it is
/// deleted.
QStringList objectsShowingSecrets(const QByteArray &patch)
{
    static const QRegularExpression objects(R"(\nindex (?|([0-9a-f]+)\.\.0+\b|[0-9a-f]+\.\.([0-9a-f]+)))");
    QStringList found;
    for (const QString &file : QString::fromUtf8(patch).split("\ndiff --git ")) {
        if (maskSecrets(file) != file)
            found.append(objects.match(file).captured(1));
    }
    found.removeAll(QString());
    return found;
}

class PatchWriter
{
public:
    PatchWriter(const WorkCopy &now, const WorkCopy *earlier, const Timeout &timeout)
        : m_now(now), m_earlier(earlier), m_timeout(timeout)
    {
    }

    /// Small edits to large files make a small patch, so files are given up only once it has proved too long.
    Result<Patch> write(const QList<ObjectChange> &changes) const
    {
        const auto sizes = measure(changes);
        if (!sizes)
            return sizes.error();
        for (qint64 budget = std::numeric_limits<qint64>::max();;
             budget = std::min<qint64>(budget / 2, maxPatchBytes)) {
            Patch patch;
            const auto output = diff(choose(changes, *sizes, budget, patch.leftOut));
            if (!output)
                return output.error();
            if (!output->isCut) {
                patch.text = output->text;
                return patch;
            }
        }
    }

private:
    Result<SizeByObject> measure(const QList<ObjectChange> &changes) const
    {
        QByteArray objects;
        for (const ObjectChange &change : changes) {
            for (const QString &object : {change.oldObject, change.newObject}) {
                if (canBePatched(change) && !object.isEmpty())
                    objects += object.toLatin1() + '\n';
            }
        }
        const auto output =
            m_now.read({.arguments = {"cat-file", "--batch-check"}, .input = objects}, m_timeout, m_earlier);
        if (!output)
            return output.error();
        return parseSizes(output->text);
    }

    /// Those whose two versions fit in what is left of `budget`.
    static QList<ObjectChange> choose(const QList<ObjectChange> &changes, const SizeByObject &sizes,
                                      qint64 budget, QStringList &leftOut)
    {
        QList<ObjectChange> chosen;
        for (const ObjectChange &change : changes) {
            const qint64 oldSize = sizes.value(change.oldObject);
            const qint64 newSize = sizes.value(change.newObject);
            const qint64 cost = oldSize + newSize + change.file.path.size();
            if (canBePatched(change) && std::max(oldSize, newSize) <= WorkCopy::maxFileBytes &&
                cost <= budget) {
                chosen.append(change);
                budget -= cost;
            } else {
                leftOut.append(change.file.path);
            }
        }
        return chosen;
    }

    /// Compares two trees that hold nothing else, so no hidden file can show, and git is given no pathspec.
    Result<Output> diff(const QList<ObjectChange> &changes) const
    {
        const QString &prefix = m_now.repository().prefix;
        QByteArray before;
        QByteArray after;
        for (const ObjectChange &change : changes) {
            const FileChange &file = change.file;
            before += indexEntry(change.oldMode, change.oldObject,
                                 prefix + (file.oldPath.isEmpty() ? file.path : file.oldPath));
            after += indexEntry(change.newMode, change.newObject, prefix + file.path);
        }
        const auto oldTree = m_now.treeOf(before, m_timeout);
        if (!oldTree)
            return oldTree.error();
        const auto newTree = m_now.treeOf(after, m_timeout);
        if (!newTree)
            return newTree.error();
        return m_now.read({.arguments = {"diff-tree", "--patch", "--text", "-M", *oldTree, *newTree, "--"},
                           .maxOutputBytes = maxPatchBytes,
                           .mayBeCut = true},
                          m_timeout, m_earlier);
    }

    const WorkCopy &m_now;
    const WorkCopy *m_earlier;
    const Timeout &m_timeout;
};

} // namespace

Result<Patch> writePatch(const QList<ObjectChange> &changes, const WorkCopy &now, const WorkCopy *earlier,
                         confinement::SecretFiles secrets, const Timeout &timeout)
{
    QStringList secretObjects;
    const auto isSecret = [&](const ObjectChange &change) {
        const QString &object = change.newObject.isEmpty() ? change.oldObject : change.newObject;
        return secrets.contains(change.file.path) || secrets.contains(change.file.oldPath) ||
               std::ranges::any_of(secretObjects,
                                   [&object](const QString &start) { return object.startsWith(start); });
    };
    // Leaving a file out can make room for another, or undo a rename, so each result is checked again.
    while (true) {
        QList<ObjectChange> others;
        QStringList secret;
        for (const ObjectChange &change : changes) {
            if (isSecret(change))
                secret.append(change.file.path);
            else
                others.append(change);
        }
        auto patch = PatchWriter(now, earlier, timeout).write(others);
        if (!patch)
            return patch;
        const QStringList found = objectsShowingSecrets(patch->text);
        if (found.isEmpty()) {
            patch->secret = secret;
            return patch;
        }
        secretObjects += found;
    }
}

} // namespace cr::git
