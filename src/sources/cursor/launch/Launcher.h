#pragma once

#include "base/SettingsStore.h"
#include "base/os/Shortcut.h"
#include "model/Check.h"
#include "sources/cursor/launch/Diagnosis.h"

#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <QTimer>

namespace cr::cursor {

/// Works out why Cursor is not connected, and offers to start it the right way. It acts only through a
/// remedy, and it never kills.
class Launcher : public QObject
{
    Q_OBJECT

public:
    explicit Launcher(SettingsStore &settings);

    void notePort(PortState state);

    /// The program, the connection and the shortcut.
    QList<Check> checks();

signals:
    /// Why there is no connection, and what to do.
    void explained(const QString &why);

private:
    void applySettings(const Settings &before);
    void look();
    void onLooked(const Installation &found);
    void explain();
    std::optional<Remedy> remedyFor(Diagnosis::Kind kind);
    Result<> start();
    Result<> restart();
    Result<> usePort(quint16 port);
    void setDoing(Observation::Doing doing);
    Shortcut shortcut() const;

    SettingsStore &m_settings;
    Observation m_seen;
    QString m_lastProgram;
    QElapsedTimer m_sinceProcessChanged; ///< Invalid while the process is the one that we first found.
    QDeadlineTimer m_givesUp;
    QTimer m_nextLook;
    bool m_isLooking = false;
    bool m_hasOldShortcut = false; ///< The port or the program has changed since it was written.
};

} // namespace cr::cursor
