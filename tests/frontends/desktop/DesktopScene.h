#pragma once

#include "frontends/desktop/Context.h"
#include "frontends/desktop/models/RowModel.h"
#include "hub/HubScene.h"
#include "ops/ChatOperations.h"
#include "support/DriveScene.h"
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
    QList<Check> checks;
    TelegramUsers telegramUsers{*storage.database, hub->events, *settings, [this] { return now; }};
    StandInBot bot{telegramUsers};
    ops::Table operations{*hub};
    desktop::Context context{operations,    *hub,
                             access,        address,
                             https,         alerts.alerting,
                             guard,         directing.drive,
                             telegramUsers, bot,
                             *settings,     [this] { return checks; }};

    explicit DesktopScene(const QHash<QString, QString> &overrides = {})
        : settings(std::move(*loadSettings(storage.folder.path(), overrides)))
    {
        ops::addChatOperations(operations, *hub);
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
