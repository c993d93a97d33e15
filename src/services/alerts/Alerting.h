#pragma once

#include "services/alerts/Alerts.h"
#include "services/alerts/FinishWatch.h"
#include "services/alerts/routes/Ntfy.h"
#include "services/alerts/routes/WebPush.h"

namespace cr {

/// The alert service's parts, wired together.
struct Alerting {
    /// `pageUrl` gives the address of the phone page, for links.
    Alerting(const Hub &hub, Database &database, const SettingsStore &settings, Secrets &secrets,
             std::function<QUrl()> pageUrl);

    QList<Check> checks() const;

    FinishWatch finishes;
    Alerts alerts;
    WebPush push;
    Ntfy ntfy;
};

} // namespace cr
