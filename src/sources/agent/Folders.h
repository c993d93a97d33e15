#pragma once

#include "ports/BuiltInAgent.h"
#include "settings/SettingsStore.h"
#include "storage/Database.h"

namespace cr::agent {

/// The model settings in a project's .env.local. An agent can write there, so they count only while they are
/// as they were when the user trusted them.
struct LocalSettings {
    BuiltInAgent::Overrides values;

    /// Empty if there is no such file.
    static Result<LocalSettings> read(const QString &folder);
    QString fingerprint() const;
    /// Each setting on a line, without the keys.
    QString describe() const;
};

/// The folders that the built-in agent knows, and the settings in each.
class Folders
{
public:
    Folders(Database &database, const SettingsStore &settings);

    /// Latest first.
    const QStringList &all() const { return m_all; }
    void add(const QString &folder);

    bool trusts(const QString &folder, const LocalSettings &local) const;
    /// Empty settings take the trust back.
    Result<> trust(const QString &folder, const LocalSettings &local);

    /// Fails if the folder's .env.local was trusted, and is no longer as it was then. Its model may have been
    /// chosen to keep the code from the app's own server, so that is no fallback.
    Result<> checkTrustHolds(const QString &folder) const;

    /// The environment outranks a trusted .env.local, which outranks the settings file. An address from
    /// `overrides` or from that file gets none of the keys in the settings.
    Result<Settings> settingsIn(const QString &folder, const BuiltInAgent::Overrides &overrides) const;

private:
    Database &m_database;
    const SettingsStore &m_settings;
    QStringList m_all;
};

} // namespace cr::agent
