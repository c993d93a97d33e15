#include "sources/cursor/launch/Installation.h"
#include "sources/cursor/launch/InstalledVersion.h"
#include "support/Files.h"
#include "support/TestMain.h"

#include <QDir>
#include <QTemporaryDir>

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

    void readsTheVersionPastLinksAndScripts()
    {
        const QTemporaryDir top;
        const QString home = top.filePath("my cursor");
        QVERIFY(QDir().mkpath(home + "/resources/app/bin") && QDir().mkpath(home + "/bin"));
        test::putFile(home + "/resources/app/package.json", R"({"name": "Cursor", "version": "3.32.4"})");
        QStringList programs{home + "/cursor", home + "/bin/cursor", home + "/resources/app/bin/cursor.cmd"};
        for (const QString &program : std::as_const(programs))
            test::putFile(program, "");
#ifndef Q_OS_WIN
        programs << top.filePath("link") << top.filePath("script");
        QVERIFY(QFile::link(home + "/bin/cursor", top.filePath("link")));
        test::putFile(top.filePath("script"), "#!/bin/sh\nexec \"" + home.toUtf8() + "/cursor\" \"$@\"\n");
#endif
        for (const QString &program : std::as_const(programs))
            QCOMPARE(cursor::installedVersion(program).toString(), "3.32.4");

        test::putFile(top.filePath("Cursor.AppImage"), "ELF");
        QVERIFY(cursor::installedVersion(top.filePath("Cursor.AppImage")).isNull());
        test::putFile(home + "/resources/app/package.json", "{");
        QVERIFY(cursor::installedVersion(home + "/cursor").isNull());
    }

    void refusesTheDebuggerFrom332On()
    {
        QStringList refusing;
        for (const QString &version : QStringList{"", "2.99", "3.4.1", "3.31.15", "3.32", "3.100.0", "4.0"}) {
            if (cursor::Installation{.version = QVersionNumber::fromString(version)}.refusesDebugger())
                refusing.append(version);
        }
        QCOMPARE(refusing.join(u' '), "3.32 3.100.0 4.0");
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
