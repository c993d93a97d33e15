#pragma once

#include "base/Result.h"

#include <QObject>
#include <QThread>

#include <atomic>
#include <functional>
#include <future>

namespace cr {

/// One long job on a thread of its own, so that it can be written as plain steps that block. Deleting the
/// worker stops the job, and waits for it.
class Worker : public QObject
{
public:
    template <typename Value>
    using Reply = std::function<void(Result<Value>)>;

    explicit Worker(QObject *parent = nullptr) : QObject(parent) {}
    ~Worker() override;
    Q_DISABLE_COPY_MOVE(Worker)

    /// Once. `job` must look at isStopped() often. `ended` follows on this object's thread.
    void start(const std::function<void()> &job, const std::function<void()> &ended);
    void stop() { m_isStopped = true; }
    const std::atomic_bool &isStopped() const { return m_isStopped; }
    static Error stoppedError() { return {code::stopped, "It was stopped."}; }

    /// For the job: has `step` run on this object's thread, and goes on.
    void tell(const std::function<void()> &step)
    {
        QMetaObject::invokeMethod(this, step, Qt::QueuedConnection);
    }

    /// For the job: the same, and waits for its one reply or a stop. So `step` may outlive the call, and must
    /// own what it uses of the job's.
    template <typename Value>
    Result<Value> await(const std::function<void(const Reply<Value> &)> &step)
    {
        const auto promise = std::make_shared<std::promise<Result<Value>>>();
        auto future = promise->get_future();
        tell([this, step, promise] {
            if (!m_isStopped)
                step([promise](Result<Value> value) { promise->set_value(std::move(value)); });
        });
        while (!m_isStopped) {
            if (future.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready)
                return future.get();
        }
        return stoppedError();
    }

private:
    std::atomic_bool m_isStopped = false;
    std::unique_ptr<QThread> m_thread;
};

} // namespace cr
