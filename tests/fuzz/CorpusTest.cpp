#include "fuzz/targets/Targets.h"
#include "support/TestMain.h"

#include <QDir>

using namespace cr;

/// The fuzzers' starting points, and each input with which one has found a fault.
class CorpusTest : public QObject
{
    Q_OBJECT

private slots:
    void breaksNoPromise_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QString>("path");
        for (const QString &target : fuzz::targets().keys()) {
            const QFileInfoList files = QDir(CORPUS_FOLDER "/" + target).entryInfoList(QDir::Files);
            QVERIFY2(!files.isEmpty(), qPrintable(target));
            for (const QFileInfo &file : files)
                QTest::newRow(qPrintable(target + u'/' + file.fileName())) << target << file.filePath();
        }
    }

    void breaksNoPromise()
    {
        QFETCH(QString, target);
        QFETCH(QString, path);
        QFile file(path);
        QVERIFY(file.open(QIODevice::ReadOnly));
        QCOMPARE(fuzz::targets()[target](file.readAll()), QString());
    }
};

const test::Registered<CorpusTest> registeredCorpusTest;

#include "CorpusTest.moc"
