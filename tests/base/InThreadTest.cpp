#include "base/InThread.h"

#include "support/TestMain.h"

#include <QSemaphore>

using namespace cr;

class InThreadTest : public QObject
{
    Q_OBJECT

private slots:
    void startsAJobWhileManyOthersWait()
    {
        const int waiting = QThread::idealThreadCount() + 8;
        const auto gate = std::make_shared<QSemaphore>();
        const QSemaphoreReleaser releaser(*gate, waiting);
        for (int job = 0; job < waiting; ++job)
            runInThread([gate] { return gate->tryAcquire(1, 60'000); });

        const QFuture<int> urgent = runInThread([] { return 7; });
        QTRY_VERIFY(urgent.isFinished());
        QCOMPARE(urgent.result(), 7);
    }
};

const test::Registered<InThreadTest> registeredInThreadTest;

#include "InThreadTest.moc"
