#include "base/LogFile.h"
#include "support/TestMain.h"

#include <QDir>
#include <QTemporaryDir>

using namespace cr;

class LogFileTest : public QObject
{
    Q_OBJECT

private slots:
    void rotatesAndKeepsTheNewestLines()
    {
        const QTemporaryDir folder;
        for (int run = 0; run < 2; ++run) {
            LogFile log(folder.path(), 40);
            for (int number = 0; number < 25; ++number)
                log.append(QString("line %1").arg(100 + 25 * run + number));
        }
        const QFileInfoList files = QDir(folder.path()).entryInfoList(QDir::Files);
        QCOMPARE(files.size(), 3);
        for (const QFileInfo &file : files)
            QVERIFY(file.size() <= 40);
        const QStringList lines = LogFile::tail(folder.path(), 9);
        QCOMPARE(lines.size(), 9);
        QCOMPARE(lines.first() + lines.last(), "line 141line 149");
    }
};

const test::Registered<LogFileTest> registeredLogFileTest;

#include "LogFileTest.moc"
