#pragma once

#include "frontends/desktop/Context.h"
#include "frontends/desktop/models/RowModel.h"
#include "services/guard/integration/Integration.h"

namespace cr::desktop {

/// The model of the settings window's Guard page.
class GuardSetup : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The settings have it.")
    /// Each `{id, name, isOn, rules, canHaveHooks, hasHooks}`, where the id is its folder.
    Q_PROPERTY(cr::desktop::RowModel *projects READ projects CONSTANT)
    /// Each `{id, name, preset}`.
    Q_PROPERTY(cr::desktop::RowModel *chats READ chats CONSTANT)
    Q_PROPERTY(QString patternsPath READ patternsPath CONSTANT)
    Q_PROPERTY(QString patternsProblem READ patternsProblem NOTIFY changed)

public:
    GuardSetup(Context context, QObject *parent);

    RowModel *projects() { return &m_projects; }
    RowModel *chats() { return &m_chats; }
    QString patternsPath() const;
    QString patternsProblem() const { return m_context.guard.check().fix; }

    Q_INVOKABLE void checkHooksAgain(const QString &project);

signals:
    void changed();

private:
    void listProjects();
    void listChats();

    Context m_context;
    Integration m_integration;
    QHash<QString, bool> m_hasHooks; ///< Looked up once for each project, whose disk may be slow.
    RowModel m_projects;
    RowModel m_chats;
};

} // namespace cr::desktop
