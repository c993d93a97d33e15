#pragma once

#include "frontends/desktop/models/RowModel.h"
#include "services/operators/Drive.h"

#include <QTimer>

namespace cr::desktop {

/// The mirror's Operators page. It follows the hub only while it is shown.
class OperatorBoard : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The mirror has one.")
    /// Whether there is a reason to offer the page.
    Q_PROPERTY(bool isOffered READ isOffered NOTIFY changed)
    Q_PROPERTY(bool isShown READ isShown NOTIFY changed)
    /// The live ones: Operators::describe(), with `screen` as text and the `targets` of a merge.
    Q_PROPERTY(cr::desktop::RowModel *operators READ operators CONSTANT)
    /// That of the chat which a new operator branches from; empty if there is none.
    Q_PROPERTY(QString project READ project NOTIFY changed)
    Q_PROPERTY(bool canSpawn READ canSpawn NOTIFY changed)
    Q_PROPERTY(QString memory READ memory NOTIFY changed)
    Q_PROPERTY(QString outcome MEMBER m_outcome NOTIFY changed)
    Q_PROPERTY(bool isBusy MEMBER m_isBusy NOTIFY changed)

public:
    OperatorBoard(Drive &drive, QObject *parent);

    bool isOffered() const { return m_drive.isOn() || !m_drive.registry.live().isEmpty() || isShown(); }
    bool isShown() const { return m_refresh.isActive(); }
    /// `chatId` may be empty, for the one that Cursor shows.
    void open(const QString &chatId);
    void close();

    RowModel *operators() { return &m_rows; }
    QString project() const;
    bool canSpawn() const;
    QString memory() const;
    Q_INVOKABLE void setMemory(const QString &text);

    Q_INVOKABLE void spawn(const QString &task, const QString &preset);
    Q_INVOKABLE void direct(const QString &action, const QString &id, const QString &targetId = {});

signals:
    void changed();
    void spawned();

private:
    const Chat *chat() const { return m_drive.context.hub.roster.chat(m_chatId); }
    void carryOut(const Direction &direction);
    void list();

    Drive &m_drive;
    RowModel m_rows;
    QString m_chatId;
    QString m_outcome;
    bool m_isBusy = false;
    QTimer m_refresh; ///< The event log has no signal.
};

} // namespace cr::desktop
