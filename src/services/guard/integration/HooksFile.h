#pragma once

#include "services/guard/integration/SharedFile.h"

// The content of a .cursor/hooks.json, which other tools share. Our entries are either a project's or the
// user's (`hook --user`), and each kind leaves the other alone.
namespace cr::hooks_file {

enum class Shell { Posix, PowerShell };
#ifdef Q_OS_WIN
inline constexpr Shell nativeShell = Shell::PowerShell;
#else
inline constexpr Shell nativeShell = Shell::Posix;
#endif

/// The CLI beside the running program.
QString program();
/// The shell's words for running `program` as our hook. The usual `dataDir` goes unsaid.
QString commandFor(const QString &program, QStringList options, const QString &dataDir, Shell shell);

/// Refuses a file that we could not add to without harm.
Result<integration::SharedFile> checked(Result<integration::SharedFile> file);
/// What a file that we made holds without us.
QJsonObject blank();

/// Entries of ours that are there already keep their place and their other keys.
QJsonObject withOurs(QJsonObject json, const QString &command, bool guardsEdits, bool givesHints);
QJsonObject withoutOurs(QJsonObject json);

/// Entries that are there already keep their place, and nothing else: the route depends on each key.
QJsonObject withUserEntries(QJsonObject json, const QString &command);
QJsonObject withoutUserEntries(QJsonObject json);
QList<QJsonObject> userEntries(const QJsonObject &json, const QString &event);

} // namespace cr::hooks_file
