#include "InstallerScene.h"
#include "platform/Shortcut.h"
#include "support/TestMain.h"
#include "support/WindowsShortcut.h"

#include <QStringEncoder>

#include <wincred.h>

using namespace cr;
using Scene = test::InstallerScene;

class InstallerTest : public QObject
{
    Q_OBJECT

    const Shortcut m_logInSetting{Shortcut::Place::LogIn, "CursorRemote"};

    static QStringList filesOf(const Scene::Version &version, const QStringList &others = {})
    {
        QStringList files = Scene::filesIn(version.stage);
        files << others << "installed-files.txt"
              << "uninstall.exe";
        files.sort();
        return files;
    }

    static bool suspend(qint64 processId)
    {
        const auto call = reinterpret_cast<LONG(WINAPI *)(HANDLE)>(
            reinterpret_cast<void *>(GetProcAddress(GetModuleHandleW(L"ntdll"), "NtSuspendProcess")));
        return call(OpenProcess(PROCESS_SUSPEND_RESUME, FALSE, static_cast<DWORD>(processId))) == 0;
    }

    /// How many Credential Manager holds.
    static DWORD credentialCount()
    {
        DWORD count = 0;
        PCREDENTIALW *credentials = nullptr;
        if (CredEnumerateW(nullptr, 0, &count, &credentials))
            CredFree(credentials);
        return count;
    }

private slots:
    void initTestCase()
    {
        QVERIFY2(GetProcAddress(GetModuleHandleW(L"ntdll"), "wine_get_version"),
                 "These tests remove the user's shortcuts and data, so they run only under Wine.");
        QVERIFY(qEnvironmentVariable("LOCALAPPDATA").contains(QString::fromUtf8("Zoë Müller")));
        const QString netsh = qEnvironmentVariable("SystemRoot") + "/system32/netsh.exe";
        QVERIFY(QFile::copy(QCoreApplication::applicationDirPath() + "/netsh.exe", netsh));
        // Several instances run at once.
        qputenv("SERVER_PORT", "0");
        qputenv("MCP_PORT", "0");
    }

    void installsForTheUserAndStartsNothing()
    {
        const Scene scene;
        QCOMPARE(scene.install(scene.old), 0);
        QCOMPARE(Scene::filesIn(scene.home), filesOf(scene.old));
        QCOMPARE(Scene::listed("DisplayVersion"), scene.old.name);
        QCOMPARE(Scene::filesIn(scene.menu),
                 (QStringList{"Cursor with remote control.lnk", "CursorRemote.lnk"}));
        QCOMPARE(test::linesOf(scene.rulesFile) + Scene::running(), QStringList());

        QVERIFY(test::openShortcut(scene.menu + "/CursorRemote.lnk"));
        QVERIFY(scene.answering());
        QCOMPARE(Scene::running(), QStringList{"cursor-remote.exe"});
        Scene::killAll();
        QVERIFY(test::openShortcut(scene.menu + "/Cursor with remote control.lnk"));
        QVERIFY(scene.answering());
        QCOMPARE(Scene::running(), QStringList{"cursor-remote.exe --start-cursor"});
    }

    void holdsALicenceForEachLibrary()
    {
        const QDir licences(STAGE_FOLDER "/licenses");
        const QStringList folders = licences.entryList(QDir::Dirs | QDir::NoDotAndDotDot);
        for (const char *library : {"gcc", "libgit2", "openssl", "preact", "qt6-base", "sqlite3"})
            QVERIFY2(folders.contains(QLatin1String(library)), library);
        for (const QString &folder : folders)
            QVERIFY2(!Scene::filesIn(licences.filePath(folder)).isEmpty(), qPrintable(folder));
    }

    void sharesStartAtLogInWithTheAppsSetting()
    {
        const Scene scene;
        QCOMPARE(scene.install(scene.old, "/STARTUP"), 0);
        QCOMPARE(scene.install(scene.current), 0);
        QVERIFY(m_logInSetting.exists());
        QVERIFY(test::openShortcut(scene.menu + "/Startup/CursorRemote.lnk"));
        QVERIFY(scene.answering());
        QCOMPARE(Scene::running(), QStringList{"cursor-remote.exe --background"});

        QVERIFY(m_logInSetting.remove());
        QCOMPARE(scene.install(scene.current), 0);
        QVERIFY(!m_logInSetting.exists());
    }

    void upgradesOverRunningCopiesAndStartsTheAppAgain()
    {
        const Scene scene;
        QCOMPARE(scene.install(scene.old), 0);
        test::putFile(scene.home + "/.env", "SERVER_PORT=4000");
        const QString other = scene.scratch.filePath("other data");
        QVERIFY(scene.start(scene.app(), {"--start-cursor"}));
        QVERIFY(scene.start(scene.app(), {"--data-dir", other}, other));
        QVERIFY(scene.start(scene.cli(), {"serve"}, other + "2"));
        const qint64 portable = scene.start(scene.portableApp(), {}, other + "3");
        QVERIFY(portable);

        QCOMPARE(scene.install(scene.current), 0);
        QCOMPARE(Scene::filesIn(scene.home), filesOf(scene.current, {".env"}));
        QCOMPARE(Scene::listed("DisplayVersion"), scene.current.name);
        QVERIFY(scene.answering());
        QVERIFY(scene.answering(other));
        QCOMPARE(scene.answering(other + "3"), portable);
        QCOMPARE(Scene::running(), (QStringList{"cursor-remote.exe", "cursor-remote.exe --background",
                                                "cursor-remote.exe --background --data-dir " + other}));
    }

    void changesNothingUnderACopyThatWillNotQuit()
    {
        const Scene scene;
        QCOMPARE(scene.install(scene.old), 0);
        const qint64 hung = scene.start(scene.app());
        QVERIFY(suspend(hung));
        QCOMPARE(scene.install(scene.current), 4);
        QCOMPARE(Scene::filesIn(scene.home), filesOf(scene.old));
        QCOMPARE(Scene::listed("DisplayVersion"), scene.old.name);
        QCOMPARE(std::ranges::count(findProcesses("cursor-remote"), hung, &Process::id), 1);
    }

    void uninstallsARunningCopyWithEveryShortcutToItAndKeepsTheData()
    {
        const Scene scene;
        QCOMPARE(scene.install(scene.old, "/STARTUP"), 0);
        QVERIFY(scene.start(scene.app()));
        test::putFile(scene.data + "/settings.env", "SERVER_PORT=23001");
        const QString unrelated = scene.current.stage + "/cursor-remote.exe";
        QVERIFY((Shortcut{Shortcut::Place::LogIn, "CursorRemote 0a1b2c", scene.app()}.write()));
        QVERIFY((Shortcut{Shortcut::Place::LogIn, "CursorRemote portable", unrelated}.write()));
        QVERIFY((Shortcut{Shortcut::Place::Menu, "Cursor with remote control", unrelated}.write()));
        QVERIFY(QFile::link(scene.app(), scene.desktop + "/Mine.lnk"));

        // As Windows' own Settings would run it.
        QStringList command = QProcess::splitCommand(Scene::listed("QuietUninstallString"));
        const QString uninstaller = command.takeFirst();
        QCOMPARE(QProcess::execute(uninstaller, command), 0);
        QTRY_COMPARE_WITH_TIMEOUT(Scene::listed("DisplayName"), QString(), test::processTimeoutMs);
        QCOMPARE(Scene::running(), QStringList());
        QVERIFY(!QFileInfo::exists(scene.home));
        QCOMPARE(Scene::filesIn(scene.menu).filter("portable"), Scene::filesIn(scene.menu));
        QCOMPARE(Scene::filesIn(scene.menu).size(), 1);
        QCOMPARE(Scene::filesIn(scene.desktop), QStringList());
        QCOMPARE(test::bytesOf(scene.data + "/settings.env"), "SERVER_PORT=23001");
        QVERIFY(QFile::exists(scene.data + "/state.sqlite"));
    }

    void deletesTheDataAndItsSecretsWhenAskedUnlessTheyAreInUse()
    {
        const Scene scene;
        QCOMPARE(scene.install(scene.old), 0);
        QVERIFY(scene.start(scene.portableApp()));
        QCOMPARE(QProcess::execute(scene.built + "/secrets_probe.exe", {scene.data, "write", "bot", "x"}), 0);
        const DWORD stored = credentialCount();
        QVERIFY(stored > 0);
        QCOMPARE(scene.uninstall("/DELETEDATA"), 6);
        QVERIFY(QFile::exists(scene.data + "/secrets.json"));
        QCOMPARE(credentialCount(), stored);

        Scene::killAll();
        QCOMPARE(scene.install(scene.old), 0);
        QCOMPARE(scene.uninstall("/DELETEDATA"), 0);
        QCOMPARE(credentialCount(), 0U);
        QVERIFY(!QFileInfo::exists(scene.data));
    }

    void staysInAChosenFolderAndSparesWhatElseIsThere()
    {
        Scene scene;
        scene.home = scene.scratch.filePath("Tools");
        const QString option = "/D=" + QDir::toNativeSeparators(scene.home);
        QVERIFY(QDir().mkpath(scene.home + "/licenses"));
        test::putFile(scene.home + "/licenses/mine.txt", "Mine");
        QCOMPARE(scene.install(scene.old, option), 3);
        QCOMPARE(Scene::filesIn(scene.home), QStringList{"licenses/mine.txt"});

        QVERIFY(QDir(scene.home).rename("licenses", "notes"));
        QCOMPARE(scene.install(scene.old, option), 0);
        QCOMPARE(scene.install(scene.current), 0);
        QCOMPARE(Scene::filesIn(scene.home), filesOf(scene.current, {"notes/mine.txt"}));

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

        QCOMPARE(scene.install(scene.old, "/FIREWALL /D=" + QDir::toNativeSeparators(scene.home)), 0);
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
        QCOMPARE(scene.install(scene.old, "/FIREWALL"), 6);
        QCOMPARE(Scene::filesIn(scene.home), filesOf(scene.old));
        QCOMPARE(scene.uninstall("/FIREWALL"), 0);
    }
};

const test::Registered<InstallerTest> registeredInstallerTest;

#include "InstallerTest.moc"
