#pragma once

#include <QList>
#include <QStringList>

#include <optional>

namespace cr::workspace {

namespace failure {
inline constexpr char busy[] = "busy";
inline constexpr char gitFailed[] = "git_failed";
inline constexpr char gitMissing[] = "git_missing";
inline constexpr char noFolder[] = "no_folder";
inline constexpr char noGit[] = "no_git";
inline constexpr char unknownFile[] = "unknown_file";
} // namespace failure

/// A project's folder.
struct Location {
    QString path;            ///< Absolute, with forward slashes.
    QString wslDistribution; ///< Empty for a folder of this system.
};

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
};

} // namespace cr::workspace
