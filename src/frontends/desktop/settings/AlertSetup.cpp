#include "frontends/desktop/settings/AlertSetup.h"

#include "frontends/desktop/settings/StepRow.h"
#include "services/alerts/Muting.h"

namespace cr::desktop {

AlertSetup::AlertSetup(Context context, QObject *parent)
    : QObject(parent), m_context(std::move(context)), m_projects(this)
{
    connect(&m_context.alerting.push, &WebPush::changed, this, &AlertSetup::changed);
    connect(&m_context.alerting.ntfy, &Ntfy::changed, this, &AlertSetup::changed);
    connect(&m_context.address, &PhoneAddress::changed, this, &AlertSetup::changed);
    connect(&m_context.settings, &SettingsStore::changed, this, &AlertSetup::listProjects);
    connect(&m_context.hub.roster, &Roster::overviewChanged, this, &AlertSetup::listProjects);
    listProjects();
}

QVariantMap AlertSetup::push() const
{
    Check check = m_context.alerting.push.check();
    if (m_context.alerting.push.deviceCount() == 0) {
        check.state = Check::State::Degraded;
        check.fix = m_context.address.isSecure()
                        ? tr("On the phone, open Alerts and tap Turn on notifications.")
                        : tr("Phones allow them only over HTTPS. ntfy needs none.");
    }
    return stepRow(check);
}

void AlertSetup::listProjects()
{
    const Settings &settings = m_context.settings.current();
    QList<QVariantMap> rows;
    for (const QString &project : projectsToChooseFrom(settings, m_context.hub.roster))
        rows.append({{"id", project}, {"isMuted", isMuted(settings, project)}});
    m_projects.setRows(rows);
}

} // namespace cr::desktop
