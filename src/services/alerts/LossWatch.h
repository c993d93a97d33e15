#pragma once

#include "services/alerts/Alert.h"

#include <QMap>
#include <QTimer>

namespace cr {

class Roster;

/// Tells when an agent that was working is out of reach: its window, or Cursor, has gone or does not answer.
class LossWatch : public QObject
{
    Q_OBJECT

public:
    LossWatch(const Roster &roster, std::chrono::milliseconds timeout);

signals:
    /// One for each agent. Those that were lost together come together, under one id.
    void lost(const QList<cr::Alert> &alerts);
    void found(const QString &alertId);

private:
    struct Work {
        Alert alert;
        QString windowId;
        bool isTold = false;
    };

    void review();
    void tell();
    bool answers(const Work &work) const;

    const Roster &m_roster;
    // By chat id.
    QMap<QString, Work> m_working;
    QMap<QString, Work> m_missing;
    bool m_wasConnected = false;
    QTimer m_review;
    QTimer m_timeout;
};

} // namespace cr
