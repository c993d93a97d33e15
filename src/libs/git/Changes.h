#pragma once

#include "libs/process/Location.h"
#include "libs/process/Process.h"

#include <QList>
#include <QStringList>

#include <optional>

namespace cr::git {

namespace failure {
using process::failure::gitFailed;
using process::failure::gitMissing;
inline constexpr char busy[] = "busy";
inline constexpr char noFolder[] = "no_folder";
inline constexpr char noGit[] = "no_git";
inline constexpr char unknownFile[] = "unknown_file";
} // namespace failure

using process::Invocation;
using process::Location;
using process::Output;
using process::Timeout;

struct FileChange {
    enum class Status { Added, Modified, Deleted, Renamed };
    /// Only text has lines.
    enum class Content { Text, Binary, TooLarge, Symlink, Submodule };

    QString path; ///< From the project's folder.
    QString oldPath;
    Status status = Status::Modified;
    Content content = Content::Text;
    std::optional<int> additions;
    std::optional<int> deletions;
};

struct ChangeList {
    QList<FileChange> files;  ///< By path.
    bool isTruncated = false; ///< Other files may have changed too.
};

struct HunkLine {
    enum class Kind { Added, Removed, Context };

    Kind kind = Kind::Context;
    QString text;
    std::optional<int> oldLine;
    std::optional<int> newLine;
};

struct Hunk {
    QString header;
    QList<HunkLine> lines;
};

struct FileDiff {
    FileChange file;
    QList<Hunk> hunks;
};

/// All the changes as one file for `git apply`.
struct Patch {
    QByteArray text; ///< Its paths are from the repository's root, as git's own are.
    ChangeList list;
    QStringList leftOut; ///< The paths of changes that it lacks: binary, too large, or a submodule's.
    QStringList secret;  ///< It lacks these too: secret files, and those whose hunks would show a secret.
};

} // namespace cr::git
