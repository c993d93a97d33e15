#pragma once

#include "frontends/desktop/Shell.h"

namespace cr::desktop {

/// Posts a notice for a new device, a new address, and each urgent check for as long as it fails.
class Announcer : public QObject
{
    Q_OBJECT

public:
    Announcer(const Context &context, Shell &shell);

private:
    void reviewChecks();

    SetupCheck m_checks;
    Shell &m_shell;
    Health m_connection;
    QStringList m_postedChecks;
    QTimer m_soon;
};

} // namespace cr::desktop
