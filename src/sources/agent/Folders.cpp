#include "sources/agent/Folders.h"

#include "base/Logging.h"
#include "base/Random.h"
#include "base/TextFile.h"
#include "settings/EnvFile.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonDocument>

#include <algorithm>

namespace cr::agent {
namespace {

using Overrides = BuiltInAgent::Overrides;

constexpr int maxFoldersKept = 30;

bool isKeyName(const QString &name)
{
    return settingRule(name) && settingRule(name)->isSecret;
}

/// Settings whose addresses and keys belong together.
struct AddressGroup {
    QStringList providers;

    QStringList names(const QString &ending) const
    {
        QStringList all = providers;
        for (QString &name : all)
            name += ending;
        return all;
    }
    QStringList addresses() const { return names("_BASE_URL"); }
    QStringList keys() const { return names("_API_KEY"); }

    bool isMovedBy(const Overrides &layer, const Settings &settings) const
    {
        return std::ranges::any_of(addresses(), [&](const QString &name) {
            return layer.contains(name) && layer[name] != settingRule(name)->write(settings);
        });
    }
};

AddressGroup mainGroup()
{
    return {{"OPENAI", "ARK"}};
}

AddressGroup verifierGroup()
{
    return {{"VERIFIER"}};
}

/// A layer that names another address inherits no key for it.
Result<> applyLayer(const Overrides &layer, Settings &settings)
{
    QStringList dropped;
    if (mainGroup().isMovedBy(layer, settings)) {
        dropped = mainGroup().addresses() + mainGroup().keys();
        if (settings.verifierUrl.isEmpty())
            dropped += verifierGroup().keys();
    }
    if (verifierGroup().isMovedBy(layer, settings))
        dropped += verifierGroup().keys();
    for (const SettingRule &rule : modelRules() + agentRules()) {
        if ((layer.contains(rule.name) || dropped.contains(rule.name)) &&
            !rule.read(layer.value(rule.name), settings))
            return Error{"bad_setting", rule.name + " cannot be \"" + layer[rule.name] + "\"; set it to " +
                                            rule.expected + u'.'};
    }
    return {};
}

} // namespace

Result<LocalSettings> LocalSettings::read(const QString &folder)
{
    const QString path = folder + "/.env.local";
    Result<QString> text = QFileInfo(path).isFile() ? readTextFile(path, BadBytes::Replace) : QString();
    if (!text)
        return text.error();
    // Most such files are another program's, whose syntax and encoding are no concern of ours.
    if (std::ranges::none_of(modelRules(), [&text](const SettingRule &rule) {
            return text->contains(rule.name, Qt::CaseInsensitive);
        }))
        return LocalSettings();
    text = readTextFile(path);
    const auto entries = text ? parseEnvFile(*text, QDir::toNativeSeparators(path)) : text.error();
    if (!entries)
        return entries.error();
    LocalSettings local;
    for (const EnvEntry &entry : *entries) {
        if (std::ranges::count(modelRules(), entry.name, &SettingRule::name) > 0)
            local.values.insert(entry.name, entry.value.trimmed());
    }
    local.values.removeIf([](Overrides::iterator value) { return value->isEmpty(); });
    return local;
}

QString LocalSettings::fingerprint() const
{
    QJsonObject json;
    for (auto value = values.begin(); value != values.end(); ++value)
        json.insert(value.key(), *value);
    return toBase64Url(QCryptographicHash::hash(QJsonDocument(json).toJson(QJsonDocument::Compact),
                                                QCryptographicHash::Sha256));
}

QString LocalSettings::describe() const
{
    QStringList lines;
    for (auto value = values.begin(); value != values.end(); ++value)
        lines.append(value.key() + u'=' +
                     (isKeyName(value.key()) ? QString("(a key)") : value->simplified()));
    return lines.join(u'\n');
}

Folders::Folders(Database &database, const SettingsStore &settings)
    : m_database(database), m_settings(settings)
{
    for (const QSqlRecord &row :
         database.rowsOrNone("SELECT folder FROM agent_folders ORDER BY sequence DESC"))
        m_all.append(row.value(0).toString());
}

void Folders::add(const QString &folder)
{
    m_all.removeAll(folder);
    m_all = QStringList{folder} + m_all.mid(0, maxFoldersKept - 1);
    warnIfFailed(m_database.transaction(
        [&] {
            const Result<> added = m_database.run("REPLACE INTO agent_folders VALUES (NULL, ?)", {folder});
            return added ? m_database.run(
                               "DELETE FROM agent_folders WHERE sequence NOT IN (SELECT sequence FROM "
                               "agent_folders ORDER BY sequence DESC LIMIT ?)",
                               {maxFoldersKept})
                         : added;
        },
        Database::Flush::Later));
}

bool Folders::trusts(const QString &folder, const LocalSettings &local) const
{
    return !m_database
                .rowsOrNone("SELECT 1 FROM agent_trust WHERE folder = ? AND fingerprint = ?",
                            {QFileInfo(folder).canonicalFilePath(), local.fingerprint()})
                .isEmpty();
}

Result<> Folders::trust(const QString &folder, const LocalSettings &local)
{
    const QString key = QFileInfo(folder).canonicalFilePath();
    return local.values.isEmpty()
               ? m_database.run("DELETE FROM agent_trust WHERE folder = ?", {key})
               : m_database.run("REPLACE INTO agent_trust VALUES (?, ?)", {key, local.fingerprint()});
}

Result<> Folders::checkTrustHolds(const QString &folder) const
{
    const auto trusted = m_database.query("SELECT fingerprint FROM agent_trust WHERE folder = ?",
                                          {QFileInfo(folder).canonicalFilePath()});
    if (!trusted || trusted->isEmpty())
        return trusted ? Result<>() : trusted.error();
    const auto local = LocalSettings::read(folder);
    if (local && local->fingerprint() == trusted->first().value(0).toString())
        return {};
    const QString cause =
        local ? QString("The model settings in .env.local are not as you trusted them. To trust them, "
                        "run: cursor-remote-cli trust.")
              : local.error().message;
    return Error{"bad_setting",
                 "Nothing was sent to a model. " + cause +
                     " To use the app's own model here, run: cursor-remote-cli trust --revoke"};
}

Result<Settings> Folders::settingsIn(const QString &folder, const Overrides &overrides) const
{
    Settings settings = m_settings.current();
    if (const Result<> applied = applyLayer(overrides, settings); !applied)
        return applied.error();
    const auto local = LocalSettings::read(folder);
    if (!local || local->values.isEmpty() || !trusts(folder, *local))
        return settings;

    const auto isOutranked = [&](const QString &name) {
        return overrides.contains(name) || m_settings.isOverridden(name);
    };
    Overrides layer = local->values;
    QStringList goWithTheirAddress;
    for (const AddressGroup &group : {mainGroup(), verifierGroup()}) {
        if (!group.isMovedBy(layer, settings))
            continue;
        goWithTheirAddress += group.keys();
        if (std::ranges::any_of(group.addresses(), isOutranked))
            layer.removeIf([&group](Overrides::iterator value) {
                return (group.addresses() + group.keys()).contains(value.key());
            });
    }
    layer.removeIf([&](Overrides::iterator value) {
        return isOutranked(value.key()) && !goWithTheirAddress.contains(value.key());
    });
    const Result<> applied = applyLayer(layer, settings);
    return applied ? Result<Settings>(settings) : applied.error();
}

} // namespace cr::agent
