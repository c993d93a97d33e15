#include "frontends/desktop/settings/GuardSetup.h"

#include <QDir>

namespace cr::desktop {

GuardSetup::GuardSetup(Parts parts, QObject *parent)
    : QObject(parent), m_parts(std::move(parts)), m_integration(m_parts.settings.current().dataDir),
      m_projects(this), m_chats(this)
{
    connect(&m_parts.guard, &Guard::changed, this, &GuardSetup::listProjects);
    connect(&m_parts.hub.roster, &Roster::overviewChanged, this, &GuardSetup::listChats);
    listProjects();
}

QString GuardSetup::patternsPath() const
{
    return QDir::toNativeSeparators(m_parts.guard.patternsPath());
}

QString GuardSetup::setAutoApproval(const QString &project, bool isOn)
{
    return reasonOf(m_parts.guard.setAutoApproval(project, isOn, deskActor));
}

QString GuardSetup::removeRule(const QString &project, const QString &rule)
{
    return reasonOf(m_parts.guard.removeRule(project, rule, deskActor));
}

QString GuardSetup::setPreset(const QString &chatId, const QString &preset)
{
    return reasonOf(m_parts.guard.setPreset(chatId, preset, deskActor));
}

QString GuardSetup::setHasHooks(const QString &project, bool hasHooks)
{
    const auto plan = hasHooks ? m_integration.planInstall(project, {m_parts.settings.current().mcpPort})
                               : m_integration.planRemoval(project);
    const Result<> done = plan ? m_integration.carryOut(*plan) : plan.error();
    m_hasHooks.remove(project);
    listProjects();
    return done ? plan->notes.join(u' ') : done.error().message;
}

void GuardSetup::listProjects()
{
    const QMap<QString, TrustedProject> all = m_parts.guard.projects();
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
    for (const Chat &chat : m_parts.hub.roster.chats())
        rows.append({{"id", chat.id},
                     {"name", nameOfChat(&chat).simplified()},
                     {"preset", m_parts.guard.presetOf(chat.id)}});
    m_chats.setRows(rows);
}

} // namespace cr::desktop
