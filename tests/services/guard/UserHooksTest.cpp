#include "services/guard/integration/UserHooks.h"

#include "services/guard/integration/UserIntegration.h"
#include "support/Files.h"
#include "support/TestMain.h"

#include <QScopeGuard>
#include <QTemporaryDir>

using namespace cr;

class UserHooksTest : public QObject
{
    Q_OBJECT

private slots:
    void givesTheShortestTimeoutOfOurEntries_data()
    {
        QTest::addColumn<QByteArray>("entries");
        QTest::addColumn<int>("seconds");
        QTest::newRow("two") << QByteArray(R"({OURS, "timeout": 900}, {OURS, "timeout": 30.9})") << 30;
        QTest::newRow("the default") << QByteArray(R"({OURS, "timeout": 900}, {OURS})") << 60;
        QTest::newRow("beyond a timer") << QByteArray(R"({OURS, "timeout": 1e12})") << 0;
        QTest::newRow("a project's") << QByteArray(R"({"command": "cursor-remote-cli hook"})") << -1;
        QTest::newRow("damaged") << QByteArray("{OURS},") << -1;
    }

    void givesTheShortestTimeoutOfOurEntries()
    {
        QFETCH(QByteArray, entries);
        QFETCH(int, seconds);
        const QTemporaryDir folder;
        const QString file = folder.filePath("hooks.json");
        QVERIFY(!user_hooks::timeoutOf(file, "stop"));
        entries.replace("OURS",
                        R"("command": "'/mnt/c/a b/cursor-remote-cli.exe' hook --user --wsl Ubuntu")");
        test::putFile(file, R"({"hooks": {"stop": [)" + entries + "]}}");
        QCOMPARE(user_hooks::timeoutOf(file, "stop").value_or(std::chrono::seconds(-1)).count(), seconds);
        QVERIFY(!user_hooks::timeoutOf(file, "preToolUse"));
    }

    void countsOnlyTheCommandForThisDataFolder()
    {
#ifdef Q_OS_WIN
        QSKIP("The home folder cannot be moved here.");
#endif
        const QTemporaryDir home;
        const auto restore = qScopeGuard([before = qgetenv("HOME")] { qputenv("HOME", before); });
        qputenv("HOME", home.path().toUtf8());
        const QString dataDir = home.filePath("data");
        QVERIFY(!user_hooks::isInstalled(dataDir, "stop"));
        QVERIFY(UserIntegration(dataDir).install());
        QVERIFY(user_hooks::isInstalled(dataDir, "stop"));
        QVERIFY(!user_hooks::isInstalled(dataDir, "beforeReadFile"));
        QVERIFY(!user_hooks::isInstalled(home.filePath("other"), "stop"));
    }
};

const test::Registered<UserHooksTest> registeredUserHooksTest;

#include "UserHooksTest.moc"
