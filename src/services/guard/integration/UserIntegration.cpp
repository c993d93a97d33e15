#include "services/guard/integration/UserIntegration.h"

#include "base/Clock.h"
#include "services/guard/JsonFile.h"
#include "services/guard/integration/HooksFile.h"

// The record is that of hooks.json, with `installedAt` for our last change, and `madeFolder`.
namespace cr {

using namespace integration;

namespace {

constexpr char userRecordPrefix[] = "user:";

bool namesAnother(const QJsonObject &json, const QString &command)
{
    for (const QString &event : json["hooks"].toObject().keys()) {
        for (const QJsonObject &entry : hooks_file::userEntries(json, event)) {
            if (entry["command"].toString() != command)
                return true;
        }
    }
    return false;
}

} // namespace

struct UserIntegration::Found {
    Home::Found home;
    SharedFile hooks;
    QJsonObject record;
};

UserIntegration::UserIntegration(QString dataDir, QString distribution)
    : m_dataDir(std::move(dataDir)), m_distribution(std::move(distribution))
{
}

Result<UserIntegration::Status> UserIntegration::status() const
{
    const auto found = inspect();
    if (!found)
        return found.error();
    const QJsonObject &json = found->hooks.json;
    const QString command = found->home.command ? *found->home.command : QString();
    Status status{Status::State::Current, found->home.hasCursor,
                  fromIsoTime(found->record["installedAt"].toString())};
    if (hooks_file::withoutUserEntries(json) == json)
        status.state = Status::State::Absent;
    else if (namesAnother(json, command))
        status.state = Status::State::Elsewhere;
    else if (hooks_file::withUserEntries(json, command) != json)
        status.state = Status::State::Outdated;
    return status;
}

Result<UserIntegration::EditPlan> UserIntegration::planInstall() const
{
    const auto found = inspect();
    if (!found)
        return found.error();
    if (!found->home.command)
        return found->home.command.error();
    const SharedFile &hooks = found->hooks;
    EditPlan plan;
    QJsonObject record = found->record;
    plan.add(hooks.editTo(hooks_file::withUserEntries(hooks.json, *found->home.command),
                          hooks_file::withoutUserEntries(hooks.json), record));
    if (!plan.edits.isEmpty())
        record.insert("installedAt", toIsoTime(systemTime()));
    if (!found->home.hasFolder)
        record.insert("madeFolder", true);
    plan.record = record;
    return plan;
}

Result<UserIntegration::EditPlan> UserIntegration::planRemoval() const
{
    const auto found = inspect();
    if (!found)
        return found.error();
    EditPlan plan;
    plan.add(found->hooks.editBackTo(hooks_file::withoutUserEntries(found->hooks.json), hooks_file::blank(),
                                     found->record));
    if (found->record["madeFolder"].toBool())
        plan.foldersToRemove.append(".cursor");
    return plan;
}

Result<> UserIntegration::carryOut(const EditPlan &plan) const
{
    const auto home = openHome();
    if (!home)
        return home.error();
    return withRecord(m_dataDir, recordKey(), plan.record, [&plan, &home = **home]() -> Result<> {
        for (const Edit &edit : plan.edits) {
            if (auto applied = home.apply(edit); !applied)
                return applied;
        }
        if (!plan.foldersToRemove.isEmpty())
            home.removeFolder();
        return {};
    });
}

Result<> UserIntegration::install() const
{
    const auto plan = planInstall();
    return plan ? carryOut(*plan) : plan.error();
}

std::optional<QString> UserIntegration::distributionOfRecord(const QString &key)
{
    const QString prefix(userRecordPrefix);
    return key.startsWith(prefix) ? std::optional(key.mid(prefix.size())) : std::nullopt;
}

Result<std::unique_ptr<Home>> UserIntegration::openHome() const
{
    if (m_distribution.isEmpty())
        return openLocalHome();
    return openWslHome(m_distribution);
}

Result<UserIntegration::Found> UserIntegration::inspect() const
{
    const auto home = openHome();
    const auto found = home ? (*home)->inspect(m_dataDir) : home.error();
    if (!found)
        return found.error();
    const auto hooks = hooks_file::checked(SharedFile::parse(found->path, found->bytes));
    if (!hooks)
        return hooks.error();
    const auto records = readJsonFile(recordsPath(m_dataDir));
    if (!records)
        return records.error();
    return Found{*found, *hooks, records->value(recordKey()).toObject()};
}

/// WSL ignores the case of a name.
QString UserIntegration::recordKey() const
{
    return userRecordPrefix + m_distribution.toLower();
}

} // namespace cr
