#include "frontends/desktop/settings/HttpsSetup.h"

#include "frontends/desktop/settings/StepRow.h"

namespace cr::desktop {

HttpsSetup::HttpsSetup(Context context, QObject *parent) : QObject(parent), m_context(std::move(context))
{
    connect(&m_context.https, &Https::changed, this, &HttpsSetup::changed);
    connect(&m_context.alerting.push, &WebPush::changed, this, &HttpsSetup::changed);
    m_look.setInterval(std::chrono::seconds(2));
    connect(&m_look, &QTimer::timeout, this, &HttpsSetup::look);
}

QVariantMap HttpsSetup::steps() const
{
    const Settings &settings = m_context.settings.current();
    const auto doneIf = [](bool isDone) {
        return stepRow({.state = isDone ? Check::State::Works : Check::State::Degraded});
    };
    QVariantMap steps{{"certificate", stepRow(m_context.https.certificate().check())},
                      {"publicUrl", doneIf(settings.publicUrl.scheme() == "https")},
                      {"proxies", doneIf(!settings.trustedProxies.isEmpty())},
                      {"visited", doneIf(m_context.https.isVisited())},
                      {"notified", doneIf(m_context.alerting.push.deviceCount() > 0)},
                      {check_name::httpsPort, doneIf(false)}};
    for (const Check &check : m_context.https.tailscale().steps())
        steps.insert(check.name, stepRow(check));
    for (const Check &check : m_context.checks()) {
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
    if (Tailscale &tailscale = m_context.https.tailscale(); !tailscale.isLooking())
        tailscale.look();
}

} // namespace cr::desktop
