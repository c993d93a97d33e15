#pragma once

#include "base/Clock.h"
#include "model/Check.h"
#include "platform/Power.h"
#include "settings/SettingsStore.h"

#include <QTimer>

namespace cr {

class Roster;

/// Keeps a computer on mains from sleeping while an agent works, or for an hour while one waits for an
/// answer.
class KeepAwake : public QObject
{
    Q_OBJECT

public:
    KeepAwake(const Roster &roster, const SettingsStore &settings, Power &power, Clock clock = systemTime);

    Check check() const;

private:
    bool isWanted();
    void review();
    void askAboutMains();
    void hold(bool on);

    const Roster &m_roster;
    const Settings &m_settings;
    Power &m_power;
    Clock m_clock;
    QDateTime m_waitingSince; ///< Valid while agents wait and none works.
    bool m_isHeld = false;
    QTimer m_mainsWatch; ///< Runs while it is wanted.
};

} // namespace cr
