#include "hub/Confirmations.h"

#include "hub/Roster.h"

#include <QTimer>

namespace cr {

Confirmations::Confirmations(const Roster &roster)
{
    connect(&roster, &Roster::chatChanged, this, &Confirmations::check);
}

void Confirmations::watch(const QString &subject, Watch watch)
{
    const auto active = std::make_shared<ActiveWatch>();
    static_cast<Watch &>(*active) = std::move(watch);
    m_watches.insert(subject, active);

    QTimer::singleShot(active->overdueAfter, Qt::PreciseTimer, &active->timerContext, [this, subject] {
        check();
        if (const auto unconfirmed = m_watches.value(subject))
            unconfirmed->overdue();
    });
    if (!active->forgetAfter)
        return;
    QTimer::singleShot(*active->forgetAfter, &active->timerContext, [this, subject] {
        check();
        cancel(subject);
    });
}

void Confirmations::cancel(const QString &subject)
{
    m_watches.remove(subject);
}

void Confirmations::check()
{
    // Callbacks start and cancel watches.
    for (const QString &subject : m_watches.keys()) {
        const auto active = m_watches.value(subject);
        if (!active || !active->effect())
            continue;
        cancel(subject);
        active->confirmed();
    }
}

} // namespace cr
