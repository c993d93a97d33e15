#pragma once

#include <QDeadlineTimer>
#include <QEventLoop>
#include <QTest>
#include <QTimer>

#include <optional>

namespace cr::test {

/// Runs the event loop until `condition` holds, and ends the program if it does not within a minute.
template <typename Condition>
void waitUntil(Condition condition)
{
    // QTest::qWaitFor() sleeps after each turn of the loop, which makes a streamed answer crawl.
    const QDeadlineTimer deadline(std::chrono::minutes(1));
    while (!condition()) {
        if (deadline.hasExpired())
            qFatal("%s has waited for a minute.", QTest::currentTestFunction());
        QEventLoop loop;
        QTimer::singleShot(5, &loop, &QEventLoop::quit);
        loop.exec();
    }
}

/// The value that `start` passes to the callback that it is given.
template <typename Value, typename Start>
Value waitForReply(Start start)
{
    std::optional<Value> reply;
    start([&reply](const Value &value) { reply = value; });
    waitUntil([&reply] { return reply.has_value(); });
    return *reply;
}

} // namespace cr::test
