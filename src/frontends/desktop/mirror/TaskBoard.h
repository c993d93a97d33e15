#pragma once

#include "frontends/desktop/models/RowModel.h"
#include "services/patrol/Patrol.h"

namespace cr::desktop {

/// The mirror's Tasks page, for one team at a time.
class TaskBoard : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The mirror has one.")
    Q_PROPERTY(bool isShown READ isShown NOTIFY changed)
    /// `{value, label}` for each team.
    Q_PROPERTY(QVariantList teams MEMBER m_teams NOTIFY changed)
    Q_PROPERTY(QVariantList presets READ presets CONSTANT)
    /// As docs/protocol.md has it; empty if there is none.
    Q_PROPERTY(QVariantMap team MEMBER m_team NOTIFY changed)
    /// Its tasks, and then its other files.
    Q_PROPERTY(cr::desktop::RowModel *files READ files CONSTANT)
    Q_PROPERTY(cr::desktop::RowModel *checks READ checks CONSTANT)
    /// `{path, facts, parts}` while one is being read.
    Q_PROPERTY(QVariantMap file MEMBER m_file NOTIFY fileChanged)
    Q_PROPERTY(QString outcome MEMBER m_outcome NOTIFY changed)
    Q_PROPERTY(bool isBusy MEMBER m_isBusy NOTIFY changed)

public:
    TaskBoard(Patrol &patrol, const Roster &roster, QObject *parent);

    bool isShown() const { return m_isShown; }
    void setShown(bool isShown);

    QVariantList presets() const { return Patrol::presets().toVariantList(); }
    RowModel *files() { return &m_files; }
    RowModel *checks() { return &m_checks; }

    Q_INVOKABLE void choose(const QString &teamId);
    Q_INVOKABLE void setOn(bool isOn);
    Q_INVOKABLE void createTeam(const QString &presetId);
    Q_INVOKABLE void testSwitches();
    Q_INVOKABLE bool writeTask(const QString &recipient, const QString &priority, const QString &text);
    /// An empty path goes back to the list.
    Q_INVOKABLE void read(const QString &path);

signals:
    void changed();
    void fileChanged();

private:
    Patrol::TeamRequest order() const;
    patrol::Done begin();
    void say(const QString &outcome);
    void list();

    Patrol &m_patrol;
    RowModel m_files;
    RowModel m_checks;
    QVariantList m_teams;
    QVariantMap m_team;
    QVariantMap m_file;
    QString m_outcome;
    bool m_isShown = false;
    bool m_isBusy = false;
};

} // namespace cr::desktop
