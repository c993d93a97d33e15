#pragma once

#include <QJsonObject>

// The content of a project's .cursor/hooks.json, which other tools share.
namespace cr::hooks_file {

/// The shell's words for running `program` as our hook. `dataDir` may be empty, for the usual one.
QString commandFor(const QString &program, const QString &dataDir, bool forPowerShell);

bool isVersionOne(const QJsonObject &json);

/// Entries of ours that are there already keep their place and their other keys.
QJsonObject withOurs(QJsonObject json, const QString &command, bool guardsEdits, bool givesHints);
QJsonObject withoutOurs(QJsonObject json);

} // namespace cr::hooks_file
