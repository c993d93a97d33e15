#pragma once

#include "ports/RequestOwner.h"

#include <QMap>
#include <QObject>

#include <chrono>
#include <optional>

namespace cr {

class Roster;

/// Watches for the effects of actions. "Done" comes from here and nowhere else.
class Confirmations : public QObject
{
public:
    struct Watch {
        EffectCheck effect;
        std::function<void()> confirmed; ///< Ends the watch.
        std::function<void()> overdue;   ///< The watch goes on, for an effect that comes late.
        std::chrono::milliseconds overdueAfter{0};
        std::optional<std::chrono::milliseconds> forgetAfter;
    };

    explicit Confirmations(const Roster &roster);

    /// Replaces any earlier watch on `subject`: one effect must not confirm two actions.
    void watch(const QString &subject, Watch watch);
    void cancel(const QString &subject);

    /// Looks for effects now. A change in the roster does the same.
    void check();

private:
    struct ActiveWatch : Watch {
        QObject timerContext; ///< Takes the watch's timers with it.
    };

    QMap<QString, std::shared_ptr<ActiveWatch>> m_watches;
};

} // namespace cr
