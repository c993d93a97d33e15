#pragma once

#include <QMap>
#include <QString>

// The rules and skills that we give Cursor's agents, by their paths in a project. Each ends in a digest of
// itself, so any version of ours can be told from one that the user has edited.
namespace cr::own_files {

QMap<QString, QByteArray> rules();
/// These need the MCP server.
QMap<QString, QByteArray> skills();

bool isUnedited(const QByteArray &bytes);

} // namespace cr::own_files
