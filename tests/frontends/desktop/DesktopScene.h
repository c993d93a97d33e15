#pragma once

#include "frontends/desktop/Parts.h"
#include "frontends/desktop/models/RowModel.h"
#include "hub/HubScene.h"
#include "services/review/verify/Verifier.h"
#include "sources/agent/AgentSource.h"
#include "support/DriveScene.h"
#include "support/PatrolScene.h"
#include "support/StandInBot.h"
#include "support/TestSettings.h"

#include <QMutex>

namespace cr::test {

/// The real services behind the desktop's models, on a hub with one chat and on adapters of the test's
/// choosing.
struct DesktopScene : HubScene {
    struct Network {
        QMutex mutex;
        QList<Adapter> adapters;
    };

    std::unique_ptr<SettingsStore> settings;
    std::shared_ptr<Network> network = std::make_shared<Network>();
    Access access{*storage.database, hub->events, [this] { return now; }};
    PhoneAddress address{*storage.database, *settings,
                         [shared = network] {
                             const QMutexLocker lock(&shared->mutex);
                             return shared->adapters;
                         },
                         std::chrono::milliseconds(5)};
    Https https{*storage.database, *settings, address};
    AlertingScene alerts{*hub, *storage.database, *settings};
    Guard guard{*hub, *storage.database, settings->current()};
    DriveScene directing{*hub, *storage.database, *settings, guard, alerts};
    PatrolScene patrolling{*hub, *storage.database, settings->current()};
    Verifier verifier{*hub, *storage.database, settings->current()};
    agent::AgentSource agent{{*hub, *storage.database, *settings, directing.model,
                              storage.folder.filePath("agent"), [](const Folder &) { return QString(); }}};
    QList<Check> checks;
    TelegramUsers telegramUsers{*storage.database, hub->events, *settings, [this] { return now; }};
    StandInBot bot{telegramUsers};
    desktop::Parts parts{*hub,
                         access,
                         address,
                         https,
                         alerts.alerting,
                         guard,
                         directing.drive,
                         patrolling.patrol,
                         verifier,
                         agent,
                         telegramUsers,
                         bot,
                         *settings,
                         [this] { return checks; }};

    explicit DesktopScene(const QHash<QString, QString> &overrides = {})
        : settings(std::move(*loadSettings(storage.folder.path(), overrides)))
    {
    }

    void setAdapters(const QList<Adapter> &adapters) const
    {
        const QMutexLocker lock(&network->mutex);
        network->adapters = adapters;
    }

    Result<Credentials> pair(const QString &code, const QString &name = "Phone")
    {
        return access.pair(code, name, QHostAddress::LocalHost);
    }
};

/// One field of every row, joined by commas.
inline QString column(const desktop::RowModel *model, const QString &field)
{
    QStringList values;
    for (const QVariantMap &row : model->rows())
        values.append(row[field].toString());
    return values.join(u',');
}

} // namespace cr::test
