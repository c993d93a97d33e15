#include "hub/Completions.h"

namespace cr {

bool isProvisional(const Outcome &outcome)
{
    return outcome.code == code::queued || outcome.code == code::notConfirmed ||
           outcome.code == code::unknown;
}

void Completions::add(const QString &commandId, QObject *context, const OutcomeCallback &done,
                      const OutcomeCallback &changed)
{
    if (!context)
        return;
    if (!m_waiters.contains(commandId))
        m_waiters.insert(commandId, new QList<Waiter>);
    QList<Waiter> &waiters = *m_waiters[commandId];
    // Whoever repeats a command hears of each change once, not twice.
    waiters.removeIf(
        [context](const Waiter &one) { return !one.context || (one.context == context && !one.done); });
    waiters.append({context, done, changed});
}

void Completions::deliver(const QString &commandId, const Outcome &outcome)
{
    QList<Waiter> *waiters = m_waiters[commandId];
    if (!waiters)
        return;
    for (Waiter &waiter : *waiters) {
        const OutcomeCallback callback = waiter.done ? std::exchange(waiter.done, {}) : waiter.changed;
        if (waiter.context && callback)
            QMetaObject::invokeMethod(
                waiter.context, [callback, outcome] { callback(outcome); }, Qt::QueuedConnection);
    }
    waiters->removeIf([](const Waiter &one) { return !one.changed; });
    if (waiters->isEmpty() || !isProvisional(outcome))
        m_waiters.remove(commandId);
}

} // namespace cr
