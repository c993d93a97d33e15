#pragma once

#include "frontends/desktop/Parts.h"
#include "frontends/desktop/models/RowModel.h"
#include "services/guard/integration/Integration.h"

namespace cr::desktop {

/// The model of the settings window's Guard page. Whatever can fail returns the reason, or an empty text.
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
    GuardSetup(Parts parts, QObject *parent);

    RowModel *projects() { return &m_projects; }
    RowModel *chats() { return &m_chats; }
    QString patternsPath() const;
    QString patternsProblem() const { return m_parts.guard.check().fix; }

    Q_INVOKABLE QString setAutoApproval(const QString &project, bool isOn);
    Q_INVOKABLE QString removeRule(const QString &project, const QString &rule);
    Q_INVOKABLE QString setPreset(const QString &chatId, const QString &preset);
    Q_INVOKABLE QString setHasHooks(const QString &project, bool hasHooks);

signals:
    void changed();

private:
    void listProjects();
    void listChats();

    Parts m_parts;
    Integration m_integration;
    QHash<QString, bool> m_hasHooks; ///< Looked up once for each project, whose disk may be slow.
    RowModel m_projects;
    RowModel m_chats;
};

} // namespace cr::desktop
