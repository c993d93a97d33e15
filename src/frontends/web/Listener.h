#pragma once

#include "base/SettingsStore.h"
#include "libs/http/Server.h"
#include "model/Check.h"

#include <QTimer>

namespace cr::web {

/// Keeps the server on the address that the settings name. A port that is taken is reported and tried again,
/// never swapped for another: phones would not find that one.
class Listener : public QObject
{
    Q_OBJECT

public:
    Listener(http::Handler &handler, SettingsStore &settings);

    Result<> listen();
    Check check() const;

signals:
    /// Zero while it is not listening.
    void portChanged(quint16 port);

private:
    Error explain(const Error &cause) const;

    SettingsStore &m_store;
    const Settings &m_settings;
    http::Server m_server;
    QString m_problem;
    bool m_portIsToBlame = false;
    QTimer m_retry;
};

} // namespace cr::web
