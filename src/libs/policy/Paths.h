#pragma once

#include <QString>

// Paths as text. A plain path has forward slashes and no `.`; on a drive it is in lower case (`c:/users`).
// WSL's and Git Bash's spellings of a drive become the drive. A path under an unknown folder stays relative.
namespace cr::policy {

/// `folder` is plain. An empty `path` gives an empty result.
QString plainPath(QString path, const QString &folder, bool splitsAtBackslash);
bool isAbsolute(const QString &plain);
/// True for the folder itself too.
bool isWithin(const QString &plain, const QString &folder);
bool isRoot(const QString &plain);
/// Anyone's home, or the folder of all homes, going by the usual layouts.
bool looksLikeHome(const QString &plain);
/// One that the operating system cannot run without.
bool isSystemFolder(const QString &plain);
/// Anything within one, apart from where programs keep logs and web sites.
bool isSystemPath(const QString &plain);
/// A whole disk or a partition, given as it was written.
bool isDisk(const QString &path);
QString lastSegment(const QString &path);
/// With `*` and `?`, in any case.
bool matchesWildcard(QStringView pattern, QStringView text);
/// `patterns` are in lower case, with spaces between them.
bool matchesOneOf(QStringView text, QStringView patterns);

} // namespace cr::policy
