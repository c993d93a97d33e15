#include "frontends/desktop/settings/GuardSetup.h"

#include <QDir>

namespace cr::desktop {

GuardSetup::GuardSetup(Context context, QObject *parent)
    : QObject(parent), m_context(std::move(context)), m_integration(m_context.settings.current().dataDir),
      m_projects(this), m_chats(this)
{
    connect(&m_context.guard, &Guard::changed, this, &GuardSetup::listProjects);
    connect(&m_context.hub.roster, &Roster::overviewChanged, this, &GuardSetup::listChats);
    listProjects();
}

QString GuardSetup::patternsPath() const
{
    return QDir::toNativeSeparators(m_context.guard.patternsPath());
}

void GuardSetup::checkHooksAgain(const QString &project)
{
    m_hasHooks.remove(project);
    listProjects();
}

void GuardSetup::listProjects()
{
    const QMap<QString, TrustedProject> all = m_context.guard.projects();
    QList<QVariantMap> rows;
    for (auto project = all.begin(); project != all.end(); ++project) {
        // In WSL, hooks run where our program does not.
        const bool isHere = !project.key().startsWith("//wsl");
        if (!m_hasHooks.contains(project.key()))
            m_hasHooks.insert(project.key(), isHere && m_integration.isInstalledIn(project.key()));
        rows.append({{"id", project.key()},
                     {"name", project->name},
                     {"isOn", project->isOn},
                     {"rules", project->rules},
                     {"canHaveHooks", isHere},
                     {"hasHooks", m_hasHooks.value(project.key())}});
    }
    m_projects.setRows(rows);
    listChats();
    emit changed();
}

void GuardSetup::listChats()
{
    QList<QVariantMap> rows;
    for (const Chat &chat : m_context.hub.roster.chats())
        rows.append({{"id", chat.id},
                     {"name", nameOfChat(&chat).simplified()},
                     {"preset", m_context.guard.presetOf(chat.id)}});
    m_chats.setRows(rows);
}

} // namespace cr::desktop
