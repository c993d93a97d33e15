#pragma once

#include "libs/llm/Client.h"
#include "storage/Secrets.h"
#include "support/NoKeychain.h"
#include "support/StandInModel.h"
#include "support/TestDatabase.h"
#include "support/TestSettings.h"

namespace cr::test {

using Variables = QHash<QString, QString>;

/// The real client, and the stand-in that its settings name.
struct ModelScene {
    StandInModel server;
    TestDatabase storage;
    NoKeychain keychain;
    Secrets secrets{storage.folder.path(), keychain};
    Settings settings;
    llm::Client client{settings, secrets, *storage.database};

    explicit ModelScene(const Variables &variables = {}) { configure(variables); }

    /// Replaces the earlier variables.
    void configure(const Variables &variables)
    {
        Variables all{{"OPENAI_BASE_URL", server.url() + u'/'}, {"OPENAI_API_KEY", StandInModel::usualKey}};
        all.insert(variables);
        settings = (*loadSettings(storage.folder.path(), all))->current();
    }
};

} // namespace cr::test
