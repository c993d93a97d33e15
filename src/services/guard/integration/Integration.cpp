#include "services/guard/integration/Integration.h"

#include "services/guard/JsonFile.h"
#include "services/guard/integration/HooksFile.h"
#include "services/guard/integration/McpEntry.h"
#include "services/guard/integration/OwnFiles.h"
#include "services/guard/integration/UserIntegration.h"

#include <QDir>
#include <QJsonArray>

#include <algorithm>

// A project's record is that of hooks.json, with `mcp` for that of the MCP entry, and `madeFolders` for those
// that were not there before.
namespace cr {

using namespace integration;

namespace {

Result<> planOwnFiles(integration::EditPlan &plan, const QMap<QString, QByteArray> &files, bool areWanted)
{
    for (auto file = files.begin(); file != files.end(); ++file) {
        const QString path = plan.folder + u'/' + file.key();
        if (isBehindLink(path, plan.folder)) {
            plan.note(path, "is behind a link, so it is left as it is.");
            continue;
        }
        const auto content = contentOf(path);
        if (!content)
            return content.error();
        if (*content && !own_files::isUnedited(content->value_or(QByteArray())))
            plan.note(path, "has been edited, so it is left as it is.");
        else
            plan.add({path, *content, areWanted ? Content(file.value()) : Content()});
    }
    return {};
}

/// Innermost first.
QStringList withFoldersMadeBy(const integration::EditPlan &plan, QStringList names)
{
    const QDir root(plan.folder);
    for (const Edit &edit : plan.edits) {
        for (QString name = root.relativeFilePath(edit.path).section(u'/', 0, -2);
             !name.isEmpty() && !root.exists(name); name = name.section(u'/', 0, -2))
            names.append(name);
    }
    names.removeDuplicates();
    std::ranges::sort(names, std::greater());
    return names;
}

} // namespace

struct Integration::Found {
    QString folder;
    SharedFile hooks;
    QJsonObject record;
};

Integration::Integration(QString dataDir) : m_dataDir(std::move(dataDir)) {}

Result<Integration::EditPlan> Integration::planInstall(const QString &folder, const Options &options) const
{
    const auto found = inspect(folder);
    if (!found)
        return found.error();
    const QString command =
        hooks_file::commandFor(hooks_file::program(), {}, m_dataDir, hooks_file::nativeShell);

    EditPlan plan{found->folder};
    QJsonObject record = found->record;
    const SharedFile &hooks = found->hooks;
    plan.add(hooks.editTo(hooks_file::withOurs(hooks.json, command, options.guardsEdits, options.givesHints),
                          hooks_file::withoutOurs(hooks.json), record));
    const QJsonObject earlier = record.value("mcp").toObject();
    const QJsonObject mcp = options.mcpPort == 0 ? earlier : planMcpEntry(plan, earlier, options.mcpPort);
    Result<> planned = planOwnFiles(plan, own_files::rules(), true);
    if (planned)
        planned = planOwnFiles(plan, own_files::skills(), !mcp.isEmpty());
    if (!planned)
        return planned.error();
    record.insert("mcp", mcp);
    record.insert("madeFolders", QJsonArray::fromStringList(withFoldersMadeBy(
                                     plan, record.value("madeFolders").toVariant().toStringList())));
    plan.record = record;
    return plan;
}

Result<Integration::EditPlan> Integration::planRemoval(const QString &folder) const
{
    const auto found = inspect(folder);
    if (!found)
        return found.error();
    EditPlan plan{found->folder};
    plan.add(found->hooks.editBackTo(hooks_file::withoutOurs(found->hooks.json), hooks_file::blank(),
                                     found->record));
    planMcpRemoval(plan, found->record["mcp"].toObject());
    for (const auto &files : {own_files::rules(), own_files::skills()}) {
        if (const Result<> planned = planOwnFiles(plan, files, false); !planned)
            return planned.error();
    }
    plan.foldersToRemove = found->record["madeFolders"].toVariant().toStringList();
    return plan;
}

Result<> Integration::carryOut(const EditPlan &plan) const
{
    return withRecord(m_dataDir, plan.folder, plan.record, [&plan]() -> Result<> {
        for (const Edit &edit : plan.edits) {
            if (auto applied = apply(edit); !applied)
                return applied;
        }
        for (const QString &name : plan.foldersToRemove)
            QDir(plan.folder).rmdir(name);
        return {};
    });
}

bool Integration::isInstalledIn(const QString &folder) const
{
    const auto found = inspect(folder);
    return found && hooks_file::withoutOurs(found->hooks.json) != found->hooks.json;
}

Result<> Integration::removeEverywhere() const
{
    const auto records = readJsonFile(recordsPath(m_dataDir));
    if (!records)
        return records.error();
    QStringList failures;
    for (const QString &key : records->keys()) {
        if (const Result<> removed = removeRecorded(key); !removed)
            failures.append(removed.error().message);
    }
    return failures.isEmpty() ? Result<>() : Error{"unwritable_file", failures.join(u'\n')};
}

/// The record of a place that is not there stays: the drive may only be unplugged.
Result<> Integration::removeRecorded(const QString &key) const
{
    const auto removeWith = [](const auto &integration, const Result<EditPlan> &plan) {
        return plan ? integration.carryOut(*plan) : plan.error();
    };
    const std::optional<QString> distribution = UserIntegration::distributionOfRecord(key);
    if (!distribution)
        return QFileInfo::exists(key) ? removeWith(*this, planRemoval(key)) : Result<>();
    if (!distribution->isEmpty() && !isWslDistribution(*distribution))
        return {};
    const UserIntegration user(m_dataDir, *distribution);
    return removeWith(user, user.planRemoval());
}

QString Integration::folderOfToken(const QString &token) const
{
    const QMap<QString, QJsonObject> records = mcpRecords();
    for (auto record = records.begin(); record != records.end(); ++record) {
        if (isTokenOf(record.value(), token))
            return record.key();
    }
    return {};
}

QMap<QString, quint16> Integration::mcpPortsByFolder() const
{
    const QMap<QString, QJsonObject> records = mcpRecords();
    QMap<QString, quint16> ports;
    for (auto record = records.begin(); record != records.end(); ++record)
        ports.insert(record.key(), static_cast<quint16>(record->value("port").toInt()));
    return ports;
}

/// Read each time, since the command line changes them while we run.
QMap<QString, QJsonObject> Integration::mcpRecords() const
{
    QMap<QString, QJsonObject> byFolder;
    const auto records = readJsonFile(recordsPath(m_dataDir));
    for (const QString &folder : records ? records->keys() : QStringList()) {
        if (const QJsonObject record = records->value(folder)["mcp"].toObject(); !record.isEmpty())
            byFolder.insert(folder, record);
    }
    return byFolder;
}

Result<Integration::Found> Integration::inspect(const QString &folder) const
{
    const QString root = QFileInfo(folder).canonicalFilePath();
    if (!QFileInfo(root).isDir())
        return refusalOf(folder, "is not a folder");
    const auto hooks = hooks_file::checked(SharedFile::read(root, ".cursor/hooks.json"));
    if (!hooks)
        return hooks.error();
    const auto records = readJsonFile(recordsPath(m_dataDir));
    if (!records)
        return records.error();
    return Found{root, *hooks, records->value(root).toObject()};
}

} // namespace cr
