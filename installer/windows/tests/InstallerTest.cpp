#include "InstallerScene.h"
#include "platform/Shortcut.h"
#include "support/TestMain.h"
#include "support/WindowsShortcut.h"

#include <QStringEncoder>

using namespace cr;
using Scene = test::InstallerScene;

class InstallerTest : public QObject
{
    Q_OBJECT

    const QString m_old = "1.0.0";
    const QString m_new = "1.1.0-rc1";
    const Shortcut m_logInSetting{Shortcut::Place::LogIn, "CursorRemote"};

    static QStringList filesOf(const QString &version, const QStringList &others = {})
    {
        QStringList files = Scene::filesIn(QCoreApplication::applicationDirPath() + "/stage-" + version);
        files << others << "installed-files.txt"
              << "uninstall.exe";
        files.sort();
        return files;
    }

private slots:
    void initTestCase()
    {
        QVERIFY2(GetProcAddress(GetModuleHandleW(L"ntdll"), "wine_get_version"),
                 "These tests remove the user's shortcuts and data, so they run only under Wine.");
        QVERIFY(qEnvironmentVariable("LOCALAPPDATA").contains(QString::fromUtf8("Zoë Müller")));
        const QString netsh = qEnvironmentVariable("SystemRoot") + "/system32/netsh.exe";
        QFile::remove(netsh);
        QVERIFY(QFile::copy(QCoreApplication::applicationDirPath() + "/netsh.exe", netsh));
    }

    void installsForTheUserAndStartsNothing()
    {
        const Scene scene;
        QCOMPARE(scene.install(m_old), 0);
        QCOMPARE(Scene::filesIn(scene.home), filesOf(m_old));
        QVERIFY(filesOf(m_old).contains("licenses/Qt.txt"));
        QCOMPARE(Scene::listed("DisplayVersion"), m_old);
        QCOMPARE(Scene::filesIn(scene.menu),
                 (QStringList{"Cursor with remote control.lnk", "CursorRemote.lnk"}));
        QCOMPARE(test::linesOf(scene.rulesFile) + scene.events(), QStringList());

        QVERIFY(test::openShortcut(scene.menu + "/CursorRemote.lnk"));
        QVERIFY(scene.waitFor("cursor-remote started"));
        Scene::killAll();
        QVERIFY(test::openShortcut(scene.menu + "/Cursor with remote control.lnk"));
        QVERIFY(scene.waitFor("cursor-remote started --start-cursor"));
    }

    void sharesStartAtLogInWithTheAppsSetting()
    {
        const Scene scene;
        QCOMPARE(scene.install(m_old, "/STARTUP"), 0);
        QCOMPARE(scene.install(m_new), 0);
        QVERIFY(m_logInSetting.exists());
        QVERIFY(test::openShortcut(scene.menu + "/Startup/CursorRemote.lnk"));
        QVERIFY(scene.waitFor("cursor-remote started --background"));

        QVERIFY(m_logInSetting.remove());
        QCOMPARE(scene.install(m_new), 0);
        QVERIFY(!m_logInSetting.exists());
    }

    void upgradesOverRunningCopiesAndStartsTheAppAgain()
    {
        const Scene scene;
        QCOMPARE(scene.install(m_old), 0);
        test::putFile(scene.home + "/.env", "SERVER_PORT=4000");
        const QString other = scene.scratch.filePath("other data");
        QVERIFY(scene.start(scene.app(), {"--start-cursor"}));
        QVERIFY(scene.start(scene.app(), {"--data-dir", other}));
        QVERIFY(scene.start(scene.home + "/cursor-remote-cli.exe", {"--data-dir", other + "2"}));
        const QString portable = scene.scratch.filePath("cursor-remote-portable.exe");
        QVERIFY(QFile::copy(scene.app(), portable));
        QVERIFY(scene.start(portable, {"--data-dir", other + "3"}));

        QCOMPARE(scene.install(m_new), 0);
        QCOMPARE(Scene::filesIn(scene.home), filesOf(m_new, {".env"}));
        QCOMPARE(Scene::listed("DisplayVersion"), m_new);
        QVERIFY(scene.waitFor("cursor-remote started --background"));
        QVERIFY(scene.waitFor("cursor-remote started --background --data-dir " + other));
        QStringList quits = scene.events().filter(" quit");
        quits.sort();
        QCOMPARE(quits, (QStringList{"cursor-remote quit", "cursor-remote quit", "cursor-remote-cli quit"}));
        QCOMPARE(findProcesses("cursor-remote").size(), 3);
    }

    void changesNothingUnderACopyThatWillNotQuit()
    {
        const Scene scene;
        QCOMPARE(scene.install(m_old), 0);
        QVERIFY(scene.start(scene.app(), {"--deaf"}));
        QCOMPARE(scene.install(m_new), 4);
        QCOMPARE(Scene::filesIn(scene.home), filesOf(m_old));
        QCOMPARE(Scene::listed("DisplayVersion"), m_old);
        QCOMPARE(findProcesses("cursor-remote").size(), 1);
    }

    void uninstallsARunningCopyWithEveryShortcutToItAndKeepsTheData()
    {
        const Scene scene;
        QCOMPARE(scene.install(m_old, "/STARTUP"), 0);
        QVERIFY(scene.start(scene.app()));
        test::putFile(scene.data + "/settings.env", "SERVER_PORT=23001");
        const QString unrelated = scene.built + "/stand-in.exe";
        QVERIFY((Shortcut{Shortcut::Place::LogIn, "CursorRemote 0a1b2c", scene.app()}.write()));
        QVERIFY((Shortcut{Shortcut::Place::LogIn, "CursorRemote portable", unrelated}.write()));
        QVERIFY((Shortcut{Shortcut::Place::Menu, "Cursor with remote control", unrelated}.write()));
        QVERIFY(QFile::link(scene.app(), scene.desktop + "/Mine.lnk"));

        // As Windows' own Settings would run it.
        QStringList command = QProcess::splitCommand(Scene::listed("QuietUninstallString"));
        const QString uninstaller = command.takeFirst();
        QCOMPARE(QProcess::execute(uninstaller, command), 0);
        QTRY_COMPARE_WITH_TIMEOUT(Scene::listed("DisplayName"), QString(), test::processTimeoutMs);
        QVERIFY(scene.events().contains("cursor-remote quit"));
        QVERIFY(!QFileInfo::exists(scene.home));
        QCOMPARE(Scene::filesIn(scene.menu).filter("portable"), Scene::filesIn(scene.menu));
        QCOMPARE(Scene::filesIn(scene.menu).size(), 1);
        QCOMPARE(Scene::filesIn(scene.desktop), QStringList());
        QCOMPARE(Scene::filesIn(scene.data), QStringList{"settings.env"});
    }

    void deletesTheDataAndItsSecretsWhenAskedUnlessTheyAreInUse()
    {
        const Scene scene;
        QCOMPARE(scene.install(m_old), 0);
        const QString portable = scene.scratch.filePath("cursor-remote-portable.exe");
        QVERIFY(QFile::copy(scene.app(), portable));
        QVERIFY(scene.start(portable));
        test::putFile(scene.data + "/secrets.json", "{\"bot\": {\"key\": \"bot-x1\"}}");
        QCOMPARE(scene.uninstall("/DELETEDATA"), 6);
        QVERIFY(QFile::exists(scene.data + "/secrets.json"));

        Scene::killAll();
        QCOMPARE(scene.install(m_old), 0);
        QCOMPARE(scene.uninstall("/DELETEDATA"), 0);
        QCOMPARE(scene.events().filter("erased"), QStringList{"erased bot-x1"});
        QVERIFY(!QFileInfo::exists(scene.data));
    }

    void staysInAChosenFolderAndSparesWhatElseIsThere()
    {
        Scene scene;
        scene.home = scene.scratch.filePath("Tools");
        const QString option = "/D=" + QDir::toNativeSeparators(scene.home);
        QVERIFY(QDir().mkpath(scene.home + "/licenses"));
        test::putFile(scene.home + "/licenses/mine.txt", "Mine");
        QCOMPARE(scene.install(m_old, option), 3);
        QCOMPARE(Scene::filesIn(scene.home), QStringList{"licenses/mine.txt"});

        QVERIFY(QDir(scene.home).rename("licenses", "notes"));
        QCOMPARE(scene.install(m_old, option), 0);
        QCOMPARE(scene.install(m_new), 0);
        QCOMPARE(Scene::filesIn(scene.home), filesOf(m_new, {"notes/mine.txt"}));

        const QString damage = "\r\n.\r\n..\r\n";
        const QString list = scene.home + "/installed-files.txt";
        test::putFile(list, test::bytesOf(list) + QStringEncoder(QStringEncoder::Utf16LE)(damage));
        QCOMPARE(scene.uninstall(), 0);
        QCOMPARE(Scene::filesIn(scene.home), QStringList{"notes/mine.txt"});
    }

    void replacesABlockingRuleWithOneForPrivateNetworksAndRemovesThat()
    {
        Scene scene;
        scene.home = scene.scratch.filePath("App");
        const QString program = "program=" + QDir::toNativeSeparators(scene.app());
        const QString unrelated = "name=Game|action=allow|profile=private|dir=in|program=C:\\game.exe";
        test::putFile(scene.rulesFile,
                      (unrelated + "\nname=Asked|action=block|profile=private|dir=in|" + program).toUtf8());

        QCOMPARE(scene.install(m_old, "/FIREWALL /D=" + QDir::toNativeSeparators(scene.home)), 0);
        const QStringList rules = test::linesOf(scene.rulesFile);
        QCOMPARE(rules.size(), 2);
        QCOMPARE(rules[1].section(u'|', 1), "action=allow|protocol=tcp|profile=private|dir=in|" + program);

        QCOMPARE(scene.uninstall("/FIREWALL"), 0);
        QCOMPARE(test::linesOf(scene.rulesFile), QStringList{unrelated});
    }

    void installsAllTheSameWhereTheFirewallIsManaged()
    {
        const Scene scene;
        test::putFile(scene.rulesFile + ".managed", "");
        QCOMPARE(scene.install(m_old, "/FIREWALL"), 6);
        QCOMPARE(Scene::filesIn(scene.home), filesOf(m_old));
        QCOMPARE(scene.uninstall("/FIREWALL"), 0);
    }
};

const test::Registered<InstallerTest> registeredInstallerTest;

#include "InstallerTest.moc"
