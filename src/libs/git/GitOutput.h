#pragma once

#include "libs/git/Changes.h"

#include <QByteArray>
#include <QHash>

// What git prints, as values. Paths are from the repository's root.
namespace cr::git {

/// A file that differs from the index, or is not in it.
struct DirtyPath {
    enum class State { Changed, Deleted, Conflicted, Untracked, UntrackedRepository, Ignored };

    QString path;
    State state = State::Changed;
};

/// A changed file, with the objects that hold its two versions. An absent one's id is empty.
struct ObjectChange {
    FileChange file;
    QString oldObject;
    QString newObject;
    QString oldMode;
    QString newMode;
};

QStringList parseRecords(const QByteArray &nulSeparated);
/// From `status --porcelain -z --no-renames`.
QList<DirtyPath> parseStatus(const QByteArray &output);
/// From `diff-index -z --raw --numstat`.
QList<ObjectChange> parseChanges(const QByteArray &output);
/// From `cat-file --batch-check`, by object.
QHash<QString, qint64> parseSizes(const QByteArray &output);
/// From the patch of one file.
QList<Hunk> parseHunks(const QByteArray &patch);

} // namespace cr::git
