#include "hub/Lanes.h"

namespace cr {

void Lanes::run(const QString &lane, std::function<void()> job)
{
    if (!isFree(lane)) {
        m_waiting[lane].append(std::move(job));
        return;
    }
    m_waiting.insert(lane, {});
    job();
}

void Lanes::release(const QString &lane)
{
    if (!m_waiting[lane].isEmpty()) {
        m_waiting[lane].takeFirst()();
        return;
    }
    m_waiting.remove(lane);
    emit freed();
}

} // namespace cr
