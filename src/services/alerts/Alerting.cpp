#include "services/alerts/Alerting.h"

#include "hub/Hub.h"

namespace cr {

Alerting::Alerting(const Hub &hub, Database &database, const SettingsStore &settings, Secrets &secrets,
                   std::function<QUrl()> pageUrl)
    : finishes(hub.roster), alerts(hub, finishes, database, settings),
      push(database, settings.current(), secrets), ntfy(database, settings, secrets, std::move(pageUrl))
{
    QObject::connect(&alerts, &Alerts::due, &push, &WebPush::send);
    QObject::connect(&alerts, &Alerts::recalled, &push, &WebPush::withdraw);
    QObject::connect(&alerts, &Alerts::due, &ntfy, &Ntfy::send);
    QObject::connect(&alerts, &Alerts::recalled, &ntfy, &Ntfy::withdraw);
}

QList<Check> Alerting::checks() const
{
    return ntfy.isEnabled() ? QList<Check>{push.check(), ntfy.check()} : QList<Check>{push.check()};
}

} // namespace cr
