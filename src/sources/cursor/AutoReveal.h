#pragma once

#include <QDeadlineTimer>
#include <QHash>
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

    /// `untouchedFor` tells how long Cursor's windows have been left alone.
    AutoReveal(Hub &hub, std::function<Duration()> untouchedFor);

    /// Zero for never.
    void setDelay(Duration after);

private:
    struct WindowUse {
        QString activeChatId;
        QString revealedChatId; ///< A switch to this one is ours.
        QDeadlineTimer leftAloneUntil;
    };

    void noteSwitches();
    void revealWhatWaits();

    Hub &m_hub;
    Duration m_after{0};
    std::function<Duration()> m_untouchedFor;
    QTimer m_timer;
    QHash<QString, WindowUse> m_windows;
    /// By request id: a reveal that fails is not tried again at once.
    QHash<QString, QDeadlineTimer> m_tried;
};

} // namespace cr::cursor
