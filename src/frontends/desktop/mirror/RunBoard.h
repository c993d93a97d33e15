#pragma once

#include "frontends/desktop/models/RowModel.h"
#include "ports/BuiltInAgent.h"

namespace cr::desktop {

/// The mirror's page for the built-in agent: a project's runs, and the way to a new one.
class RunBoard : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The mirror has one.")
    Q_PROPERTY(bool isShown MEMBER m_isShown NOTIFY changed)
    /// `{value, label}` for each.
    Q_PROPERTY(QVariantList projects MEMBER m_projects NOTIFY changed)
    Q_PROPERTY(QString folder MEMBER m_folder NOTIFY changed)
    Q_PROPERTY(QString problem MEMBER m_problem NOTIFY changed)
    Q_PROPERTY(cr::desktop::RowModel *runs READ runs CONSTANT)

public:
    RunBoard(BuiltInAgent &agent, QObject *parent);

    void setShown(bool isShown);
    RowModel *runs() { return &m_runs; }

    Q_INVOKABLE void choose(const QString &folder);
    /// An empty id starts a new one.
    Q_INVOKABLE void open(const QString &runId);
    /// False while it works.
    Q_INVOKABLE bool close(const QString &chatId) { return static_cast<bool>(m_agent.close(chatId)); }

signals:
    void changed();
    void opened(const QString &chatId);

private:
    void say(const QString &problem);

    BuiltInAgent &m_agent;
    RowModel m_runs;
    QVariantList m_projects;
    QString m_folder;
    QString m_problem;
    bool m_isShown = false;
};

} // namespace cr::desktop
