#include "services/alerts/Muting.h"

#include "hub/Roster.h"

namespace cr {
namespace {

/// The list's separator cannot be part of a name in it.
QString listedName(QString project)
{
    return project.replace(u',', u' ').simplified();
}

} // namespace

bool isMuted(const Settings &settings, const QString &project)
{
    return settings.mutedProjects.contains(listedName(project), Qt::CaseInsensitive);
}

QStringList projectsToChooseFrom(const Settings &settings, const Roster &roster)
{
    QStringList names = settings.mutedProjects;
    for (const Chat &chat : roster.chats()) {
        if (const QString name = listedName(chat.project);
            !name.isEmpty() && !names.contains(name, Qt::CaseInsensitive))
            names.append(name);
    }
    names.sort(Qt::CaseInsensitive);
    return names;
}

Result<> setMuted(SettingsStore &settings, const QString &project, bool muted)
{
    QStringList names = settings.current().mutedProjects;
    names.removeIf([name = listedName(project)](const QString &listed) {
        return listed.compare(name, Qt::CaseInsensitive) == 0;
    });
    if (muted)
        names.append(listedName(project));
    return settings.set(setting::mutedProjects, names.join(", "));
}

bool isQuietAt(const Settings &settings, const QDateTime &time)
{
    return settings.quietHours && settings.quietHours->contains(time.toLocalTime().time());
}

} // namespace cr
