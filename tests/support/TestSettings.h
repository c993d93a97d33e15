#pragma once

#include "settings/SettingsStore.h"

namespace cr::test {

/// The settings of `dataDir`, under an environment that holds only `overrides`.
inline Result<std::unique_ptr<SettingsStore>> loadSettings(const QString &dataDir,
                                                           const QHash<QString, QString> &overrides = {})
{
    QProcessEnvironment environment;
    environment.insert("DATA_DIR", dataDir);
    for (auto entry = overrides.begin(); entry != overrides.end(); ++entry)
        environment.insert(entry.key(), entry.value());
    return SettingsStore::load(environment);
}

} // namespace cr::test
