#include "sources/cursor/launch/Installation.h"
#include "support/TestMain.h"

using namespace cr;

class InstallationTest : public QObject
{
    Q_OBJECT

    static QList<qint64> mainIds(const QList<Process> &candidates, const QString &chosenPath = {})
    {
        QList<qint64> ids;
        for (const Process &process : cursor::mainProcesses(candidates, chosenPath))
            ids.append(process.id);
        return ids;
    }

private slots:
    void countsOnlyTheApplicationItself()
    {
        const QString program = "/missing/cursor/cursor";
        const QList<Process> all{{10, 1, program},
                                 {11, 10, program},
                                 {12, 1, program, {}, program + " --type=zygote"},
                                 {13, 1, program, {}, program + " cli.js --wait", true},
                                 {14, 1, "/missing/xcursor-tool"},
                                 {15, 1, "/missing/cursor-remote"}};
        QCOMPARE(mainIds(all), QList<qint64>{10});
        QCOMPARE(mainIds(all, program), QList<qint64>{10});
        QCOMPARE(mainIds(all, "/missing/other/cursor"), QList<qint64>());
    }

    void neverTakesAnAppImagesMountForCursor()
    {
        const QString image = "/missing/Cursor-3.17.AppImage";
        const QString inside = "/missing/.mount_Cursorx/usr/share/cursor/cursor";
        for (const QString &launcher : {image, QString()}) {
            const QList<Process> all{{20, 1, image, {}, image}, {21, 1, inside, launcher, inside}};
            QCOMPARE(mainIds(all), QList<qint64>{21});
            QCOMPARE(mainIds(all, image), QList<qint64>{21});
        }
    }
};

const test::Registered<InstallationTest> registeredInstallationTest;

#include "InstallationTest.moc"
