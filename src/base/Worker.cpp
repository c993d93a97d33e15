#include "base/Worker.h"

namespace cr {

Worker::~Worker()
{
    stop();
    if (m_thread)
        m_thread->wait();
}

void Worker::start(const std::function<void()> &job, const std::function<void()> &ended)
{
    m_thread.reset(QThread::create([this, job, ended] {
        job();
        tell(ended);
    }));
    m_thread->start();
}

} // namespace cr
