#include "settings/SettingsStore.h"

#include "base/TextFile.h"
#include "settings/EnvFile.h"

#include <QDir>
#include <QFileInfo>

namespace cr {
namespace {

Result<QString> readIfPresent(const QString &path)
{
    return QFileInfo(path).isFile() ? readTextFile(path) : QString();
}

bool lacksItsFile(const SettingRule &rule, const Settings &settings)
{
    return rule.namesNeededFile && !QFileInfo(rule.write(settings)).isFile();
}

} // namespace

QString settingsFilePath(const QString &dataDir)
{
    return dataDir + "/settings.env";
}

QString dataDirFrom(const QProcessEnvironment &environment)
{
    return defaultSettings(environment.value("DATA_DIR").trimmed()).dataDir;
}

Result<std::unique_ptr<SettingsStore>> SettingsStore::load(const QProcessEnvironment &environment,
                                                           const QString &dotEnvPath)
{
    const auto addFile = [](const Values &above, const QString &path) -> Result<Values> {
        const auto text = readIfPresent(path);
        return text ? withFileBelow(above, *text, path) : text.error();
    };
    Values fromEnvironment;
    for (const QString &name : environment.keys()) {
        if (const QString text = environment.value(name).trimmed(); !text.isEmpty())
            fromEnvironment[name] = {text, "the environment"};
    }
    const auto overrides = addFile(fromEnvironment, dotEnvPath);
    if (!overrides)
        return overrides.error();
    const QString dataDir = defaultSettings(overrides->value("DATA_DIR").text).dataDir;
    const auto values = addFile(*overrides, settingsFilePath(dataDir));
    if (!values)
        return values.error();
    const auto settings = interpret(*values, dataDir);
    if (!settings)
        return settings.error();

    std::unique_ptr<SettingsStore> store(new SettingsStore);
    store->m_overrides = *overrides;
    store->m_values = *values;
    store->m_current = *settings;
    return store;
}

Result<> SettingsStore::checkFiles() const
{
    for (const SettingRule &rule : settingRules()) {
        if (m_values.contains(rule.name) && lacksItsFile(rule, m_current))
            return refusal(rule, m_values[rule.name]);
    }
    return {};
}

Result<Settings> SettingsStore::preview(const QString &name, const QString &text) const
{
    const SettingRule *rule = settingRule(name);
    if (!rule)
        return Error{"bad_setting", tr("There is no setting %1.").arg(name)};
    if (isOverridden(name))
        return Error{"bad_setting",
                     tr("%1 is set by %2; change it there.").arg(name, m_overrides[name].origin)};
    Settings settings = m_current;
    const QString value = text.trimmed();
    if (rule->isSecret && !value.isEmpty())
        return Error{"bad_setting", tr("%1 belongs in the keychain, not in the settings file.").arg(name)};
    if (value.isEmpty()) {
        Values others = m_values;
        others.remove(name);
        return interpret(others, m_current.dataDir);
    }
    if (!rule->read(value, settings) || lacksItsFile(*rule, settings))
        return Error{"bad_setting", tr("Set it to %1.").arg(rule->expected)};
    return settings;
}

Result<> SettingsStore::set(const QString &name, const QString &text)
{
    if (const auto allowed = preview(name, text); !allowed)
        return allowed.error();
    const QString path = settingsFilePath(m_current.dataDir);
    const auto stored = readIfPresent(path);
    if (!stored)
        return stored.error();
    const auto edited = withEnvValue(*stored, QDir::toNativeSeparators(path), name, text.trimmed());
    if (!edited)
        return edited.error();
    // Checked before it is written: a file that was broken by hand meanwhile is left as it is.
    const auto values = withFileBelow(m_overrides, *edited, path);
    if (!values)
        return values.error();
    const auto settings = interpret(*values, m_current.dataDir);
    if (!settings)
        return settings.error();
    if (auto saved = writeTextFile(path, *edited, LineEnds::Native); !saved)
        return saved;

    m_values = *values;
    emit changed(std::exchange(m_current, *settings));
    return {};
}

Error SettingsStore::refusal(const SettingRule &rule, const Value &value)
{
    return {"bad_setting", tr("%1 cannot be \"%2\" (from %3); set it to %4.")
                               .arg(rule.name, value.text.section(u'\n', 0, 0), value.origin, rule.expected)};
}

Result<SettingsStore::Values> SettingsStore::withFileBelow(const Values &above, const QString &text,
                                                           const QString &path)
{
    const QString shown = QDir::toNativeSeparators(path);
    const auto entries = parseEnvFile(text, shown);
    if (!entries)
        return entries.error();
    Values values;
    for (const EnvEntry &entry : *entries)
        values[entry.name] = {entry.value.trimmed(), QString("line %1 of ").arg(entry.line) + shown};
    values.insert(above);
    values.removeIf([](Values::iterator value) { return value->text.isEmpty(); });
    return values;
}

Result<Settings> SettingsStore::interpret(const Values &values, const QString &dataDir)
{
    Settings settings = defaultSettings(dataDir);
    for (const SettingRule &rule : settingRules()) {
        const auto value = values.constFind(rule.name);
        if (value != values.cend() && !rule.read(value->text, settings))
            return refusal(rule, *value);
    }
    return settings;
}

} // namespace cr
