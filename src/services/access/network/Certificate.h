#pragma once

#include "model/Check.h"
#include "settings/SettingsStore.h"

#include <QSslConfiguration>
#include <QTimer>

namespace cr {

/// The user's own certificate and key, read again when either file changes. A pair that cannot be used, as in
/// the middle of a renewal, leaves the last good one in force.
class Certificate : public QObject
{
    Q_OBJECT

public:
    explicit Certificate(const SettingsStore &settings);

    bool isWanted() const;
    /// Nothing until a good pair has been read.
    const std::optional<QSslConfiguration> &configuration() const { return m_configuration; }
    /// The names and addresses that it is for, without wildcards.
    QStringList hosts() const;
    Check check() const;

signals:
    void changed();

private:
    void look();

    const Settings &m_settings;
    QByteArray m_digest; ///< Of what the files held when last read.
    std::optional<QSslConfiguration> m_configuration;
    QString m_problem;
    QTimer m_look;
};

} // namespace cr
