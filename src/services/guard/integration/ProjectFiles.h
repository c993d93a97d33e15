#pragma once

#include "base/Result.h"

#include <QFile>
#include <QJsonObject>
#include <QStringList>

#include <functional>

// Reading and changing the files of a project, which may be a stranger's.
namespace cr::integration {

/// Nothing for a file that is not there.
using Content = std::optional<QByteArray>;

inline constexpr qint64 maxSharedFileSize = 100'000;

struct Edit {
    QString path;
    Content before;
    Content after;
    /// Set for a file that holds secrets: what a preview shows instead.
    QString standIn;
    QFile::Permissions permissions; ///< If none, they stay as they are.
};

/// Making one changes nothing.
struct EditPlan {
    QString folder;
    QList<Edit> edits;
    QStringList notes;
    /// What undoing needs. A removal has none.
    std::optional<QJsonObject> record;
    QStringList foldersToRemove; ///< If they are empty.

    /// Unless it changes nothing.
    void add(const Edit &edit);
    void note(const QString &path, const QString &words);
};

inline constexpr char refusalCode[] = "unreadable_file";
Error refusalOf(const QString &path, const QString &cause);
/// A refusal's path and cause, for a note that goes on without that file.
QString causeOf(const Error &refusal);
/// Whether it, or a folder between it and `root`, is a link. A repository could lead our writes anywhere with
/// one.
bool isBehindLink(const QString &path, const QString &root);
Result<Content> contentOf(const QString &path);
Result<> apply(const Edit &edit);
QString fingerprintOf(const Content &content);

/// The file that has the record of each install.
QString recordsPath(const QString &dataDir);
/// Stores `record` before `change`, or without one forgets it afterwards, so that whatever is left half done
/// can still be undone.
Result<> withRecord(const QString &dataDir, const QString &key, const std::optional<QJsonObject> &record,
                    const std::function<Result<>()> &change);

} // namespace cr::integration
