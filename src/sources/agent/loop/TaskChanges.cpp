#include "sources/agent/loop/TaskChanges.h"

#include "base/Masking.h"
#include "libs/edit/LineDiff.h"

#include <QDateTime>
#include <QFileInfo>

namespace cr::agent {
namespace {

/// Each costs a comparison.
constexpr qsizetype maxFilesShown = 30;

QString headOfDiff(const git::FileChange &file)
{
    using enum git::FileChange::Status;
    return (file.status == Added ? QString("--- /dev/null")
                                 : "--- a/" + (file.oldPath.isEmpty() ? file.path : file.oldPath)) +
           "\n+++ b/" + file.path + u'\n';
}

QString hunksAsText(const QList<git::Hunk> &hunks)
{
    QString text;
    for (const git::Hunk &hunk : hunks) {
        text += hunk.header + u'\n';
        for (const git::HunkLine &line : hunk.lines)
            text += QStringView(u"+- ")[static_cast<int>(line.kind)] + line.text + u'\n';
    }
    return text.isEmpty() || holdsPrivateKey(text) ? QString("@@ Its lines are not shown. @@\n") : text;
}

} // namespace

TaskChanges::TaskChanges(QString root, git::ChangeReader &reader, Worker &worker)
    : m_root(std::move(root)), m_reader(reader), m_worker(worker)
{
}

void TaskChanges::expect(const QList<edit::Edit> &edits)
{
    for (const edit::Edit &edit : edits) {
        const edit::Document &document = edit.document;
        if (!m_originals.contains(document.path().relative))
            m_originals.insert(document.path().relative,
                               document.exists() ? std::optional(document.text()) : std::nullopt);
    }
    if (std::exchange(m_hasBegun, true))
        return;
    const auto baseline = m_worker.await<git::BaselinePtr>(
        [&reader = m_reader, root = m_root](const auto &reply) { reply(reader.takeBaseline({root})); });
    m_baseline = baseline ? *baseline : nullptr;
    // A comparison waits for the baseline, which has to be whole before anything is written.
    if (!readPatch())
        m_baseline.reset();
}

bool TaskChanges::look()
{
    const Result<git::Patch> patch = m_baseline ? readPatch() : Error();
    m_isSeenByGit = static_cast<bool>(patch);
    bool hasChanged = false;
    if (patch) {
        QByteArray seen = patch->text;
        for (const QString &path : patch->leftOut + patch->secret) {
            const QFileInfo file(m_root + u'/' + path);
            seen += path.toUtf8() + QByteArray::number(file.size()) +
                    QByteArray::number(file.lastModified().toMSecsSinceEpoch());
        }
        hasChanged = std::exchange(m_patch, seen) != seen;
        m_diffsByGit = hasChanged ? diffsOf(patch->list) : m_diffsByGit;
    }
    QMap<QString, QString> diffs = m_diffsByGit;
    for (auto original = m_originals.cbegin(); original != m_originals.cend(); ++original) {
        const auto now = edit::Document::read(m_root, original.key(), confinement::Use::Read);
        if (now && (now->exists() || *original) && !(patch && diffs.contains(original.key())))
            diffs.insert(original.key(), edit::unifiedDiff(original.key(), *original, now->text()));
    }
    const QString all = diffs.values().join(QString());
    return std::exchange(m_diff, all) != all || hasChanged;
}

Result<git::Patch> TaskChanges::readPatch()
{
    return m_worker.await<git::Patch>(
        std::bind_front(&git::ChangeReader::patch, &m_reader, process::Location{m_root}, m_baseline));
}

QMap<QString, QString> TaskChanges::diffsOf(const git::ChangeList &list)
{
    QMap<QString, QString> diffs;
    confinement::SecretFiles secrets(m_root);
    for (const git::FileChange &file : list.files) {
        QList<git::Hunk> hunks;
        if (diffs.size() < maxFilesShown && !secrets.contains(file.path) && !secrets.contains(file.oldPath)) {
            const auto read = m_worker.await<git::FileDiff>(std::bind_front(
                &git::ChangeReader::diff, &m_reader, process::Location{m_root}, m_baseline, file.path));
            hunks = read ? read->hunks : hunks;
        }
        diffs.insert(file.path, headOfDiff(file) + hunksAsText(hunks));
    }
    return diffs;
}

} // namespace cr::agent
