#pragma once

#include "libs/http/Server.h"
#include "model/Check.h"
#include "settings/SettingsStore.h"

#include <QSslConfiguration>
#include <QTimer>

namespace cr::web {

/// Keeps the server on the address that the settings name. A port that is taken is reported and tried again,
/// never swapped for another: phones would not find that one.
class Listener : public QObject
{
    Q_OBJECT

public:
    enum class Kind { Plain, Secure };

    Listener(http::Handler &handler, SettingsStore &settings, Kind kind);

    /// For the plain kind.
    Result<> listen();
    /// For the secure kind, which listens while it has a certificate. A new one leaves open connections as
    /// they are.
    void serve(const std::optional<QSslConfiguration> &certificate);
    void dropConnections() { m_server.dropConnections(); }
    Check check() const;

signals:
    /// Zero while it is not listening.
    void portChanged(quint16 port);

private:
    QString portSetting() const;
    quint16 portIn(const Settings &settings) const;
    Error explain(const Error &cause) const;

    SettingsStore &m_store;
    const Settings &m_settings;
    Kind m_kind;
    bool m_isWanted = false;
    http::Server m_server;
    QString m_problem;
    bool m_portIsToBlame = false;
    QTimer m_retry;
};

} // namespace cr::web
