#pragma once

#include "frontends/desktop/Parts.h"
#include "frontends/desktop/models/RowModel.h"

namespace cr::desktop {

/// The model of the settings window's Alerts page.
class AlertSetup : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The settings have it.")
    /// A stepRow().
    Q_PROPERTY(QVariant push READ push NOTIFY changed)
    Q_PROPERTY(QString ntfyUrl READ ntfyUrl NOTIFY changed)
    Q_PROPERTY(QString ntfyProblem READ ntfyProblem NOTIFY changed)
    /// Each `{id, isMuted}`, where the id is its name.
    Q_PROPERTY(cr::desktop::RowModel *projects READ projects CONSTANT)

public:
    AlertSetup(Parts parts, QObject *parent);

    QVariantMap push() const;
    QString ntfyUrl() const { return m_parts.alerting.ntfy.topicUrl(); }
    QString ntfyProblem() const { return m_parts.alerting.ntfy.check().fix; }
    RowModel *projects() { return &m_projects; }

    /// Returns why not, or an empty text.
    Q_INVOKABLE QString setMuted(const QString &project, bool muted);
    Q_INVOKABLE void renewTopic() { m_parts.alerting.ntfy.renewTopic(); }
    Q_INVOKABLE void sendTest() { m_parts.alerting.alerts.raiseTest(); }

signals:
    void changed();

private:
    void listProjects();

    Parts m_parts;
    RowModel m_projects;
};

} // namespace cr::desktop
