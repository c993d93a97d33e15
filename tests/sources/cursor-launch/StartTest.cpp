#include "sources/cursor/launch/Starter.h"

#include "sources/cursor/launch/Launcher.h"
#include "support/Probe.h"
#include "support/TestMain.h"
#include "support/TestSettings.h"

#include <QScopeGuard>
#include <QSettings>
#include <QSignalSpy>

using namespace cr;

// Cursor is a copy of os_probe, which opens no port.
class StartTest : public QObject
{
    Q_OBJECT

    std::optional<test::AwkwardFolder> m_folder;
    QString m_program;
    std::unique_ptr<SettingsStore> m_settings;

    static constexpr quint16 port = 23'456;

    QString recordFile() const { return QFileInfo(m_program).path() + "/started"; }
    QList<Process> running() const { return cursor::findInstallation(m_program, {}, {}).running; }

    bool startByHand(QProcess &process, const QString &argument) const
    {
        process.start(m_program, {argument});
        // Windows would not let the next run replace the record while we read it.
        return QTest::qWaitFor([&] { return test::linesOf(recordFile()) == QStringList{argument}; },
                               test::processTimeoutMs) &&
               QFile::remove(recordFile());
    }

    void setVersion(const QByteArray &version) const
    {
        const QString app = QFileInfo(m_program).path() + "/resources/app";
        QDir().mkpath(app);
        test::putFile(app + "/package.json", R"({"version": ")" + version + R"("})");
    }

    bool waitForPlainStart() const
    {
        return QTest::qWaitFor([this] { return QFile::exists(recordFile()); }, test::processTimeoutMs) &&
               test::linesOf(recordFile()).join("").isEmpty();
    }

    static QString wordsOf(cursor::Launcher &launcher)
    {
        QStringList words;
        for (const Check &check : launcher.checks())
            words << check.name << check.reason << check.fix
                  << (check.remedy ? check.remedy->label : QString());
        return words.join(u' ');
    }

    /// Waits until it is offered, and takes it.
    static bool useRemedy(cursor::Launcher &launcher, const QString &label)
    {
        std::optional<Remedy> offered;
        const auto isOffered = [&] {
            for (const Check &check : launcher.checks()) {
                if (check.remedy && check.remedy->label == label)
                    offered = check.remedy;
            }
            return offered.has_value();
        };
        return QTest::qWaitFor(isOffered, test::processTimeoutMs) && offered->carryOut();
    }

private slots:
    void init()
    {
        m_folder.emplace();
        m_program = test::copyProbeTo(m_folder->filePath("Programs/cursor/Cursor"));
        m_settings = std::move(
            *test::loadSettings(m_folder->path(), {{"CURSOR_PATH", QDir::toNativeSeparators(m_program)},
                                                   {"CDP_URL", QString("http://127.0.0.1:%1").arg(port)}}));
    }

    void cleanup()
    {
        for (const Process &process : running())
            askToClose(process.id);
        QTRY_VERIFY_WITH_TIMEOUT(running().isEmpty(), test::processTimeoutMs);
    }

    void startsItWithItsPortAndNotAsNode()
    {
        qputenv("ELECTRON_RUN_AS_NODE", "1");
        const auto restore = qScopeGuard([] { qunsetenv("ELECTRON_RUN_AS_NODE"); });
        cursor::Launcher launcher(*m_settings);
        launcher.notePort(cursor::PortState::Closed);
        QVERIFY(useRemedy(launcher, "Start Cursor"));
        QTRY_COMPARE_WITH_TIMEOUT(test::linesOf(recordFile()), cursor::launchArguments(port),
                                  test::processTimeoutMs);

        const cursor::Installation found = cursor::findInstallation(m_program, {}, {});
        QCOMPARE(found.running.size(), 1);
        QCOMPARE(QFileInfo(found.running.first().program), QFileInfo(m_program));
        QCOMPARE(found.requestedPort().value_or(0), port);
    }

    void restartsOneThatHasNoPortByAskingItToClose()
    {
        QProcess usual;
        QVERIFY(startByHand(usual, "--as-usual"));
        cursor::Launcher launcher(*m_settings);
        launcher.notePort(cursor::PortState::Closed);
        QVERIFY(useRemedy(launcher, "Restart Cursor"));
        QVERIFY(usual.waitForFinished());
        QCOMPARE(usual.exitStatus(), QProcess::NormalExit);
        QTRY_COMPARE_WITH_TIMEOUT(test::linesOf(recordFile()), cursor::launchArguments(port),
                                  test::processTimeoutMs);
    }

    void startsItFromTheMenuOnlyIfThatOpensThePort()
    {
        cursor::Starter starter(m_settings->current().dataDir);
        Settings elsewhere = m_settings->current();
        elsewhere.cursorPath = m_folder->filePath("missing");
        QVERIFY(!starter.startIfItHelps(elsewhere));

        QProcess usual;
        QVERIFY(startByHand(usual, "--as-usual"));
        QVERIFY(!starter.startIfItHelps(m_settings->current()));
        usual.kill();
        QVERIFY(usual.waitForFinished());

        QVERIFY(starter.startIfItHelps(m_settings->current()));
        QTRY_COMPARE_WITH_TIMEOUT(test::linesOf(recordFile()), cursor::launchArguments(port),
                                  test::processTimeoutMs);
    }

    void neverSpeaksOfThePortToANewCursor()
    {
        setVersion("3.32.0-nightly.4");
        cursor::Launcher launcher(*m_settings);
        launcher.notePort(cursor::PortState::OtherProgram);
        QTRY_VERIFY(wordsOf(launcher).contains("Cursor is not running."));
        QVERIFY(!wordsOf(launcher).contains("debug"));

        QVERIFY(useRemedy(launcher, "Start Cursor"));
        QVERIFY(waitForPlainStart());
        QTRY_VERIFY(wordsOf(launcher).contains("integrate --user"));
        QVERIFY(!wordsOf(launcher).contains("debug"));
    }

    void startsItPlainlyAfterARefusalAndRemembersThat()
    {
        const QString refusals = QFileInfo(m_program).path() + "/refusals";
        test::putFile(refusals, "");
        cursor::Starter starter(m_settings->current().dataDir);
        for (int run = 0; run < 2; ++run) {
            QVERIFY(starter.startIfItHelps(m_settings->current()));
            QVERIFY(waitForPlainStart());
            QCOMPARE(test::bytesOf(refusals), "x");
            cleanup();
            QVERIFY(QFile::remove(recordFile()));
        }
    }

    void followsItsProcessWhileTheHooksReachIt()
    {
        setVersion("3.31.15");
        cursor::Launcher launcher(*m_settings);
        QSignalSpy changes(&launcher, &cursor::Launcher::runningChanged);
        launcher.notePort(cursor::PortState::OtherProgram);
        QTRY_COMPARE(changes.value(0), QVariantList{0});

        QProcess usual;
        QVERIFY(startByHand(usual, "--as-usual"));
        launcher.noteHooks(true);
        QTRY_COMPARE_WITH_TIMEOUT(changes.value(1), QVariantList{usual.processId()}, test::processTimeoutMs);
        for (const Check &check : launcher.checks())
            QVERIFY2(check.state != Check::State::Unavailable && !check.isUrgent, qPrintable(check.reason));
        usual.kill();
        QVERIFY(usual.waitForFinished());
        QTRY_COMPARE_WITH_TIMEOUT(changes.value(2), QVariantList{0}, test::processTimeoutMs);
    }

#ifdef Q_OS_WIN
    void leavesSeveralWindowsToTheUser()
    {
        QProcess usual;
        QVERIFY(startByHand(usual, "--two-windows"));
        QVERIFY(!askToClose(usual.processId()));
        usual.kill();
        QVERIFY(usual.waitForFinished());
    }

    void takesTheCommandOnThePathForItsProgram()
    {
        const QString bin = m_folder->filePath("Programs/cursor/resources/app/bin");
        QVERIFY(QDir().mkpath(bin));
        test::putFile(bin + "/cursor.cmd", "@echo off");
        QProcess usual;
        QVERIFY(startByHand(usual, "--as-usual"));
        const cursor::Installation found = cursor::findInstallation(bin + "/cursor.cmd", {}, {});
        usual.kill();
        QVERIFY(usual.waitForFinished());
        QCOMPARE(found.program, m_program);
        QCOMPARE(found.running.size(), 1);
    }

    void findsItWhereItsInstallerPutsItOrSaysItHas()
    {
        if (!cursor::findInstallation({}, {}, {}).program.isEmpty())
            QSKIP("This computer has a real Cursor.");
        {
            const auto restore = qScopeGuard([before = qEnvironmentVariable("LOCALAPPDATA")] {
                _wputenv_s(L"LOCALAPPDATA", before.toStdWString().c_str());
            });
            _wputenv_s(L"LOCALAPPDATA", QDir::toNativeSeparators(m_folder->path()).toStdWString().c_str());
            QCOMPARE(cursor::findInstallation({}, {}, {}).program, m_program);
        }

        QSettings products("HKEY_CURRENT_USER\\Software\\Microsoft\\Windows\\CurrentVersion\\Uninstall",
                           QSettings::NativeFormat);
        const auto unlist = qScopeGuard([&products] { products.remove("{StartTest}_is1"); });
        products.setValue("{StartTest}_is1/DisplayName", "Cursor (User)");
        products.setValue("{StartTest}_is1/InstallLocation",
                          QDir::toNativeSeparators(QFileInfo(m_program).path() + u'/'));
        products.sync();
        QCOMPARE(cursor::findInstallation({}, {}, {}).program, m_program);
    }
#endif
};

const test::Registered<StartTest> registeredStartTest;

#include "StartTest.moc"
