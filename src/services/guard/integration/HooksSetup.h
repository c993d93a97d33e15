#pragma once

#include "model/Check.h"
#include "services/guard/integration/UserIntegration.h"

#include <QDeadlineTimer>
#include <QMap>
#include <QObject>

namespace cr {

class Database;

/// Says whether Cursor calls the user's hooks, here and in WSL, and offers to install them.
class HooksSetup : public QObject
{
    Q_OBJECT

public:
    /// Where the time of a call is remembered. It is emptied when the hooks are installed anew.
    static constexpr char lastCallName[] = "hooks/lastCall";

    HooksSetup(QString dataDir, Database &database);

    /// `hooks`, and one for each WSL distribution that Cursor was seen to use.
    QList<Check> checks();

private:
    using Status = UserIntegration::Status;

    struct Distribution {
        Result<Status> status = Status();
        bool isInstalling = false;
        QString failure;
    };

    Check localCheck();
    bool wasCalledSince(const QDateTime &installedAt);
    Check wslCheck(const QString &name, const Distribution &distribution);
    void lookAtWsl();
    void installInWsl(const QString &name);

    QString m_dataDir;
    Database &m_database;
    QMap<QString, Distribution> m_distributions;
    QDeadlineTimer m_nextWslLook;
};

} // namespace cr
