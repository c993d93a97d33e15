#pragma once

#include "services/guard/integration/ProjectFiles.h"

// Our entry in a project's .cursor/mcp.json. Its record is a shared file's, with the port, a digest of the
// token, and the permissions that the file had before it held one.
namespace cr::integration {

/// The new record. If the entry cannot be written, a note says why, and the hooks need not wait for that.
QJsonObject planMcpEntry(EditPlan &plan, QJsonObject record, quint16 port);
void planMcpRemoval(EditPlan &plan, const QJsonObject &record);

bool isTokenOf(const QJsonObject &record, const QString &token);

} // namespace cr::integration
