#pragma once

#include "model/Command.h"

#include <QCache>
#include <QPointer>

#include <functional>

namespace cr {

using OutcomeCallback = std::function<void(const Outcome &)>;

/// Those who wait for commands' outcomes. Each is called from the event loop, so it finds the hub at rest.
class Completions
{
public:
    void add(const QString &commandId, QObject *context, const OutcomeCallback &done,
             const OutcomeCallback &changed);
    void deliver(const QString &commandId, const Outcome &outcome);
    void forget(const QString &commandId) { m_waiters.remove(commandId); }

private:
    struct Waiter {
        QPointer<QObject> context;
        OutcomeCallback done; ///< Empty once it has been called.
        OutcomeCallback changed;
    };

    /// Bounded, since an effect that is in doubt may never come.
    QCache<QString, QList<Waiter>> m_waiters{10'000};
};

/// Whether another outcome may follow this one.
bool isProvisional(const Outcome &outcome);

} // namespace cr
