#include "storage/DataDir.h"

#include "support/Probe.h"
#include "support/TestMain.h"

#ifdef Q_OS_WIN
#include <qt_windows.h>
#endif

using namespace cr;

class DataDirTest : public QObject
{
    Q_OBJECT

    static void askToQuit(QProcess &process)
    {
#ifdef Q_OS_WIN
        const QString name = QString("Local\\CursorRemote.quit.%1").arg(process.processId());
        HANDLE event = OpenEventW(EVENT_MODIFY_STATE, FALSE, name.toStdWString().c_str());
        SetEvent(event);
        CloseHandle(event);
#else
        process.terminate();
#endif
    }

private slots:
    void belongsToOneProcessUntilThatQuits()
    {
        const test::AwkwardFolder folder;
        const QString dataDir = folder.filePath("not/there/yet");
        test::Probe holder({"hold", dataDir});
        QCOMPARE(holder.nextLine(), "locked");

        const auto refused = lockDataDir(dataDir);
        QVERIFY(!refused);
        QCOMPARE(refused.error().code, code::dataDirInUse);
        QVERIFY(refused.error().message.contains(QString("process %1").arg(holder.processId())));

        askToQuit(holder);
        QVERIFY(holder.waitForFinished());
        QVERIFY(!QFile::exists(dataDir + "/lock"));
        const auto taken = lockDataDir(dataDir);
        QVERIFY(taken);
        QCOMPARE(test::Probe({"hold", dataDir}).nextLine(), code::dataDirInUse);
    }

    void isTakenOverFromAProcessThatWasKilled()
    {
        const test::AwkwardFolder folder;
        QCOMPARE(test::Probe({"hold", folder.path()}).nextLine(), "locked");
        QVERIFY(QFile::exists(folder.filePath("lock")));
        QVERIFY(lockDataDir(folder.path()));
    }

    void isTakenOverFromOneKilledWhileLocking()
    {
        const test::AwkwardFolder folder;
        test::putFile(folder.filePath("lock"), "");
        QVERIFY(lockDataDir(folder.path()));
    }
};

const test::Registered<DataDirTest> registeredDataDirTest;

#include "DataDirTest.moc"
