#pragma once

#include <QDeadlineTimer>
#include <QHash>
#include <QSet>
#include <QTimer>

#include <functional>

namespace cr {
struct Hub;
}

namespace cr::cursor {

/// Brings a waiting chat on screen once nobody is at the desk, so that its request arrives whole.
class AutoReveal : public QObject
{
public:
    using Duration = std::chrono::milliseconds;

    /// `after` is zero for never. `untouchedFor` tells how long Cursor's windows have been left alone.
    AutoReveal(Hub &hub, Duration after, std::function<Duration()> untouchedFor);

private:
    void noteSwitches();
    void revealWhatWaits();

    Hub &m_hub;
    Duration m_after;
    std::function<Duration()> m_untouchedFor;
    QTimer m_timer;
    QHash<QString, QString> m_activeChats;           ///< By window id.
    QHash<QString, QDeadlineTimer> m_leftAloneUntil; ///< By window id.
    QSet<QString> m_revealing;                       ///< The windows in which the next switch is ours.
    QHash<QString, QDeadlineTimer>
        m_tried; ///< By request id: a reveal that fails is not tried again at once.
};

} // namespace cr::cursor
