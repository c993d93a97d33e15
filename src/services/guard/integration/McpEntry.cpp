#include "services/guard/integration/McpEntry.h"

#include "base/Random.h"
#include "services/guard/integration/GitExclusion.h"
#include "services/guard/integration/SharedFile.h"

namespace cr::integration {
namespace {

constexpr char mcpName[] = ".cursor/mcp.json";
constexpr char serverName[] = "cursor-remote";

/// An undefined `entry` takes ours out.
QJsonObject withEntry(QJsonObject json, const QJsonValue &entry)
{
    const QJsonObject before = json.value("mcpServers").toObject();
    QJsonObject servers = before;
    servers.insert(serverName, entry);
    if (servers != before)
        json.insert("mcpServers", servers);
    return json;
}

Result<SharedFile> readServers(const QString &folder)
{
    auto file = SharedFile::read(folder, mcpName);
    if (!file)
        return file;
    const QJsonValue servers = file->json.value("mcpServers");
    if (!file->isObject || !(servers.isObject() || servers.isUndefined()))
        return refusalOf(file->path, "is not an object in which \"mcpServers\" names the servers");
    return file;
}

} // namespace

QJsonObject planMcpEntry(EditPlan &plan, QJsonObject record, quint16 port)
{
    const auto file = readServers(plan.folder);
    if (!file) {
        plan.notes.append(
            causeOf(file.error()) +
            ". It is left as it is; to give agents our MCP tools, mend that and run this again.");
        return record;
    }
    const GitExclusion exclusion = GitExclusion::of(plan.folder, mcpName);
    if (!exclusion.obstacle.isEmpty()) {
        // A token that is there already may have been committed, so it ends here.
        planMcpRemoval(plan, record);
        plan.note(file->path, exclusion.obstacle + " Until then, agents do not get our MCP tools.");
        return {};
    }

    QJsonObject entry = file->json["mcpServers"][serverName].toObject();
    const QString found = entry.value("headers")["Authorization"].toString().section(u' ', 1);
    const QString token = isTokenOf(record, found) ? found : randomToken(32);
    const QString url = QString("http://127.0.0.1:%1/mcp").arg(port);
    entry.insert("url", url);
    entry.insert("headers", QJsonObject{{"Authorization", "Bearer " + token}});
    Edit edit =
        file->editTo(withEntry(file->json, entry), withEntry(file->json, QJsonValue::Undefined), record);
    edit.standIn =
        QString("The server \"%1\", at %2, with a token for this project.").arg(QString(serverName), url);
    edit.permissions = QFile::ReadOwner | QFile::WriteOwner;
    if (file->bytes && !record.contains("token"))
        record.insert("permissions", static_cast<int>(QFile::permissions(file->path).toInt()));
    plan.add(exclusion.adding);
    plan.add(edit);
    record.insert("token", fingerprintOf(token.toUtf8()));
    record.insert("port", port);
    return record;
}

void planMcpRemoval(EditPlan &plan, const QJsonObject &record)
{
    const auto file = SharedFile::read(plan.folder, mcpName);
    if (!file) {
        if (!record.isEmpty())
            plan.note(plan.folder + u'/' + mcpName,
                      "cannot be read, so our entry stays in it. Its token no longer works.");
        return;
    }
    Edit edit = file->editBackTo(withEntry(file->json, QJsonValue::Undefined),
                                 {{"mcpServers", QJsonObject()}}, record);
    edit.standIn = "The other servers, as they are.";
    edit.permissions = QFile::Permissions::fromInt(record["permissions"].toInt());
    plan.add(edit);
    plan.add(GitExclusion::of(plan.folder, mcpName).removing);
}

bool isTokenOf(const QJsonObject &record, const QString &token)
{
    return record["token"] == fingerprintOf(token.toUtf8());
}

} // namespace cr::integration
