#pragma once

#include "model/Check.h"
#include "settings/SettingsStore.h"
#include "sources/cursor/launch/Diagnosis.h"
#include "sources/cursor/launch/Starter.h"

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
    /// While the hooks reach Cursor, it is connected whatever the port does.
    void noteHooks(bool areConnected);

    /// The program, the connection by any route, and where Cursor can have them, the debugger and the
    /// shortcut.
    QList<Check> checks();

signals:
    /// Why no route reaches Cursor, and what to do. Empty while one does.
    void explained(const QString &why);
    /// After the first look, and at each change. Zero while Cursor is not running on this computer.
    void runningChanged(qint64 processId);

private:
    void applySettings(const Settings &before);
    std::optional<Check> debuggerCheck(const Diagnosis &overall);
    std::optional<Check> shortcutCheck();
    void poll();
    void look();
    void onLooked(const Installation &found);
    void renewShortcut();
    void review();
    void explain();
    std::optional<Remedy> remedyFor(Diagnosis::Kind kind);
    Result<> start();
    Result<> restart();
    Result<> usePort(quint16 port);
    void setDoing(Observation::Doing doing);

    SettingsStore &m_settings;
    Observation m_seen;
    Starter m_starter;
    QString m_lastProgram;
    QElapsedTimer m_sinceProcessChanged; ///< Invalid while the process is the one that we first found.
    QDeadlineTimer m_givesUp;
    QDeadlineTimer m_nextFullLook;
    QDeadlineTimer m_explainsUpdate;
    QTimer m_nextPoll;
    std::optional<qint64> m_toldProcessId;
    bool m_isLooking = false;
    bool m_hasReadShortcut = false;
    bool m_hasOldShortcut = false; ///< The port or the program has changed since it was written.
};

} // namespace cr::cursor
