#pragma once

#include "settings/Settings.h"

#include <QHash>
#include <QObject>
#include <QProcessEnvironment>

#include <memory>

namespace cr {

QString settingsFilePath(const QString &dataDir);

/// Only `DATA_DIR`, and only from the environment: enough to reach a running instance.
QString dataDirFrom(const QProcessEnvironment &environment);

/// The settings in force, and where each comes from. The environment outranks the file at `dotEnvPath`,
/// which outranks `DATA_DIR/settings.env`. Either file may be missing, and only the last is ever written.
class SettingsStore : public QObject
{
    Q_OBJECT

public:
    static Result<std::unique_ptr<SettingsStore>> load(const QProcessEnvironment &environment,
                                                       const QString &dotEnvPath = {});

    /// The same object for as long as the store lives, so a reference to it stays up to date.
    const Settings &current() const { return m_current; }

    /// What was written for the setting; empty while it has its default.
    QString written(const QString &name) const { return m_values.value(name).text; }
    /// Whether something outranks the settings file, so that set() would have no effect.
    bool isOverridden(const QString &name) const { return m_overrides.contains(name); }

    /// Fails if a file that a setting names is missing. It may only be on a drive that is not there yet.
    Result<> checkFiles() const;

    /// The settings as they would be after set(), or why that would fail.
    Result<Settings> preview(const QString &name, const QString &text) const;
    /// Stores and applies a value; an empty one restores the default. Edits made by hand are taken up too.
    Result<> set(const QString &name, const QString &text);

signals:
    void changed(const cr::Settings &before);

private:
    struct Value {
        QString text;
        QString origin;
    };
    using Values = QHash<QString, Value>;

    SettingsStore() = default;

    static Error refusal(const SettingRule &rule, const Value &value);
    static Result<Values> withFileBelow(const Values &above, const QString &text, const QString &path);
    static Result<Settings> interpret(const Values &values, const QString &dataDir);

    Values m_overrides;
    Values m_values;
    Settings m_current;
};

} // namespace cr
