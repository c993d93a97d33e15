#include "frontends/desktop/settings/AlertSetup.h"

#include "frontends/desktop/settings/StepRow.h"
#include "services/alerts/Muting.h"

namespace cr::desktop {

AlertSetup::AlertSetup(Parts parts, QObject *parent)
    : QObject(parent), m_parts(std::move(parts)), m_projects(this)
{
    connect(&m_parts.alerting.push, &WebPush::changed, this, &AlertSetup::changed);
    connect(&m_parts.alerting.ntfy, &Ntfy::changed, this, &AlertSetup::changed);
    connect(&m_parts.address, &PhoneAddress::changed, this, &AlertSetup::changed);
    connect(&m_parts.settings, &SettingsStore::changed, this, &AlertSetup::listProjects);
    connect(&m_parts.hub.roster, &Roster::overviewChanged, this, &AlertSetup::listProjects);
    listProjects();
}

QVariantMap AlertSetup::push() const
{
    Check check = m_parts.alerting.push.check();
    if (m_parts.alerting.push.deviceCount() == 0) {
        check.state = Check::State::Degraded;
        check.fix = m_parts.address.isSecure()
                        ? tr("On the phone, open Alerts and tap Turn on notifications.")
                        : tr("Phones allow them only over HTTPS. ntfy needs none.");
    }
    return stepRow(check);
}

QString AlertSetup::setMuted(const QString &project, bool muted)
{
    return reasonOf(cr::setMuted(m_parts.settings, project, muted));
}

void AlertSetup::listProjects()
{
    const Settings &settings = m_parts.settings.current();
    QList<QVariantMap> rows;
    for (const QString &project : projectsToChooseFrom(settings, m_parts.hub.roster))
        rows.append({{"id", project}, {"isMuted", isMuted(settings, project)}});
    m_projects.setRows(rows);
}

} // namespace cr::desktop
