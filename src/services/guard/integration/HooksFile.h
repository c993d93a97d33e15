#pragma once

#include "base/Result.h"

#include <QJsonObject>

// The content of a project's .cursor/hooks.json, which other tools share.
namespace cr::hooks_file {

/// The shell's words for running `program` as our hook. `dataDir` may be empty, for the usual one.
QString commandFor(const QString &program, const QString &dataDir, bool forPowerShell);

/// A refusal says what is wrong, and on which line.
Result<QJsonObject> parse(const QByteArray &bytes);
/// Indented as `like` is, with the same line ends.
QByteArray write(const QJsonObject &json, const QByteArray &like);

/// Entries of ours that are there already keep their place and their other keys.
QJsonObject withOurs(QJsonObject json, const QString &command, bool guardsEdits);
QJsonObject withoutOurs(QJsonObject json);

} // namespace cr::hooks_file
