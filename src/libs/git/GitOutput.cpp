#include "libs/git/GitOutput.h"

#include <QRegularExpression>

namespace cr::git {
namespace {

DirtyPath::State dirtyStateOf(const QString &record)
{
    using enum DirtyPath::State;
    const QString letters = record.left(2);
    if (letters == "!!")
        return Ignored;
    if (letters == "??")
        return record.endsWith(u'/') ? UntrackedRepository : Untracked;
    if (letters.contains(u'U') || letters == "AA" || letters == "DD")
        return Conflicted;
    return letters.endsWith(u'D') ? Deleted : Changed;
}

/// `:oldMode newMode oldObject newObject letter`
ObjectChange readRawRecord(const QString &record)
{
    using enum FileChange::Status;
    static const QHash<QString, FileChange::Status> statuses{{"A", Added}, {"D", Deleted}, {"R", Renamed}};
    const QStringList fields = record.mid(1).split(u' ');
    const QStringList modes = fields.mid(0, 2);
    ObjectChange change{.file = {.status = statuses.value(fields.value(4).left(1), Modified)},
                        .oldMode = modes.value(0),
                        .newMode = modes.value(1)};
    if (modes.contains("160000"))
        change.file.content = FileChange::Content::Submodule;
    else if (modes.contains("120000"))
        change.file.content = FileChange::Content::Symlink;
    if (change.file.status != Added)
        change.oldObject = fields.value(2);
    if (change.file.status != Deleted)
        change.newObject = fields.value(3);
    return change;
}

/// `additions TAB deletions TAB`
void readCounts(const QString &record, FileChange &file)
{
    if (file.content != FileChange::Content::Text)
        return;
    if (record.startsWith(u'-')) {
        file.content = FileChange::Content::Binary;
        return;
    }
    file.additions = record.section(u'\t', 0, 0).toInt();
    file.deletions = record.section(u'\t', 1, 1).toInt();
}

} // namespace

QStringList parseRecords(const QByteArray &nulSeparated)
{
    return QString::fromUtf8(nulSeparated).split(QChar::Null, Qt::SkipEmptyParts);
}

QList<DirtyPath> parseStatus(const QByteArray &output)
{
    QList<DirtyPath> paths;
    for (const QString &record : parseRecords(output)) {
        // The second letter compares the file with the index.
        if (record.size() > 3 && record[1] != u' ')
            paths.append({record.mid(3).chopped(record.endsWith(u'/') ? 1 : 0), dirtyStateOf(record)});
    }
    return paths;
}

QList<ObjectChange> parseChanges(const QByteArray &output)
{
    const QStringList records = parseRecords(output);
    QList<ObjectChange> changes;
    QHash<QString, qsizetype> placeByPath;
    for (qsizetype at = 0; at < records.size(); ++at) {
        const QString &record = records[at];
        if (record.startsWith(u':')) {
            ObjectChange change = readRawRecord(record);
            if (change.file.status == FileChange::Status::Renamed)
                change.file.oldPath = records.value(++at);
            change.file.path = records.value(++at);
            placeByPath.insert(change.file.path, changes.size());
            changes.append(change);
            continue;
        }
        // A rename's two paths follow as records of their own.
        QString path = record.section(u'\t', 2);
        if (path.isEmpty())
            path = records.value(at += 2);
        if (placeByPath.contains(path))
            readCounts(record, changes[placeByPath[path]].file);
    }
    return changes;
}

QHash<QString, qint64> parseSizes(const QByteArray &output)
{
    QHash<QString, qint64> sizes;
    for (const QString &line : QString::fromLatin1(output).split(u'\n', Qt::SkipEmptyParts))
        sizes.insert(line.section(u' ', 0, 0), line.section(u' ', 2).toLongLong());
    return sizes;
}

QList<Hunk> parseHunks(const QByteArray &patch)
{
    static const QRegularExpression header(R"(\A@@ -(\d+)(?:,\d+)? \+(\d+))");
    QList<Hunk> hunks;
    int oldLine = 0;
    int newLine = 0;
    for (QString line : QString::fromUtf8(patch).split(u'\n')) {
        if (line.endsWith(u'\r'))
            line.chop(1);
        if (const auto start = header.match(line); start.hasMatch()) {
            oldLine = start.captured(1).toInt();
            newLine = start.captured(2).toInt();
            hunks.append({line});
        } else if (hunks.isEmpty()) {
            continue;
        } else if (line.startsWith(u'+')) {
            hunks.last().lines.append({HunkLine::Kind::Added, line.mid(1), std::nullopt, newLine++});
        } else if (line.startsWith(u'-')) {
            hunks.last().lines.append({HunkLine::Kind::Removed, line.mid(1), oldLine++, std::nullopt});
        } else if (line.startsWith(u' ')) {
            hunks.last().lines.append({HunkLine::Kind::Context, line.mid(1), oldLine++, newLine++});
        }
    }
    return hunks;
}

} // namespace cr::git
