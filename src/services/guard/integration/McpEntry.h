#pragma once

#include "services/guard/integration/ProjectFiles.h"

// Our entry in a project's .cursor/mcp.json. Its record is a shared file's, with the port and a digest of the
// token.
namespace cr::integration {

/// The new record; an empty one if the entry cannot be written, which a note explains.
Result<QJsonObject> planMcpEntry(Plan &plan, QJsonObject record, quint16 port);
void planMcpRemoval(Plan &plan, const QJsonObject &record);

bool isTokenOf(const QJsonObject &record, const QString &token);

} // namespace cr::integration
