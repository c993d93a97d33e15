#include "frontends/desktop/settings/HttpsSetup.h"

#include "frontends/desktop/settings/StepRow.h"

namespace cr::desktop {

HttpsSetup::HttpsSetup(Parts parts, QObject *parent) : QObject(parent), m_parts(std::move(parts))
{
    connect(&m_parts.https, &Https::changed, this, &HttpsSetup::changed);
    connect(&m_parts.alerting.push, &WebPush::changed, this, &HttpsSetup::changed);
    m_look.setInterval(std::chrono::seconds(2));
    connect(&m_look, &QTimer::timeout, this, &HttpsSetup::look);
}

QVariantMap HttpsSetup::steps() const
{
    const Settings &settings = m_parts.settings.current();
    const auto doneIf = [](bool isDone) {
        return stepRow({.state = isDone ? Check::State::Works : Check::State::Degraded});
    };
    QVariantMap steps{{"certificate", stepRow(m_parts.https.certificate().check())},
                      {"publicUrl", doneIf(settings.publicUrl.scheme() == "https")},
                      {"proxies", doneIf(!settings.trustedProxies.isEmpty())},
                      {"visited", doneIf(m_parts.https.isVisited())},
                      {"notified", doneIf(m_parts.alerting.push.deviceCount() > 0)},
                      {check_name::httpsPort, doneIf(false)}};
    for (const Check &check : m_parts.https.tailscale().steps())
        steps.insert(check.name, stepRow(check));
    for (const Check &check : m_parts.checks()) {
        if (check.name == check_name::httpsPort || check.name == check_name::https)
            steps.insert(check.name, stepRow(check));
    }
    return steps;
}

void HttpsSetup::setWatchesTailscale(bool watches)
{
    if (watches) {
        m_look.start();
        look();
    } else {
        m_look.stop();
    }
}

void HttpsSetup::look()
{
    if (Tailscale &tailscale = m_parts.https.tailscale(); !tailscale.isLooking())
        tailscale.look();
}

} // namespace cr::desktop
