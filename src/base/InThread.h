#pragma once

#include <QFutureWatcher>
#include <QPromise>
#include <QThreadPool>

#include <memory>

namespace cr {

/// Most jobs only wait, some for minutes, so each gets a thread at once. With Qt's default of one for each
/// core, two long jobs would hold up an alert.
inline QThreadPool &waitingPool()
{
    QThreadPool &pool = *QThreadPool::globalInstance();
    pool.setMaxThreadCount(256);
    return pool;
}

/// Runs `work` on another thread. It must own all that it uses, and so finishes whatever becomes of the
/// caller.
template <typename Work>
auto runInThread(Work work)
{
    const auto promise = std::make_shared<QPromise<decltype(work())>>();
    auto future = promise->future();
    promise->start();
    waitingPool().start([promise, work = std::move(work)] {
        promise->addResult(work());
        promise->finish();
    });
    return future;
}

/// Hands the result to `done` on this thread, unless `context` has gone.
template <typename Value, typename Done>
void whenFinished(QObject *context, const QFuture<Value> &future, Done done)
{
    auto *watcher = new QFutureWatcher<Value>(context);
    QObject::connect(watcher, &QFutureWatcherBase::finished, context, [watcher, done = std::move(done)] {
        watcher->deleteLater();
        done(watcher->result());
    });
    watcher->setFuture(future);
}

template <typename Work, typename Done>
void runInThread(QObject *context, Work work, Done done)
{
    whenFinished(context, runInThread(std::move(work)), std::move(done));
}

} // namespace cr
