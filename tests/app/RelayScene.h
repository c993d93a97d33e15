#pragma once

#include "app/Relay.h"
#include "platform/FreePort.h"
#include "storage/DataDir.h"
#include "support/TestSettings.h"

#include <QTemporaryDir>

namespace cr::test {

/// The whole product with no Cursor, for its table of operations.
struct RelayScene {
    QTemporaryDir folder;
    std::unique_ptr<SettingsStore> settings;
    std::unique_ptr<Relay> relay;

    RelayScene()
    {
        // Away from the user's own Cursor and keychain.
        for (const char *name : {"HOME", "USERPROFILE", "APPDATA", "XDG_CONFIG_HOME"})
            qputenv(name, folder.path().toLocal8Bit());
        qputenv("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        settings = std::move(
            *loadSettings(folder.path(), {{"CDP_URL", QString("http://127.0.0.1:%1").arg(findQuietPort())},
                                          {"MCP_PORT", "0"}}));
        relay = std::move(*Relay::start(std::move(*lockDataDir(folder.path())), *settings));
    }

    ops::Table &table() const { return relay->operations(); }
};

} // namespace cr::test
