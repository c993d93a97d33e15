#include "services/guard/integration/HooksSetup.h"

#include "base/Clock.h"
#include "base/Remembered.h"
#include "services/guard/integration/UserHooks.h"
#include "support/Files.h"
#include "support/TestDatabase.h"
#include "support/TestMain.h"

using namespace cr;

class HooksSetupTest : public QObject
{
    Q_OBJECT

    QByteArray m_realHome = qgetenv("HOME");
    std::optional<test::TestDatabase> m_stored;
    std::optional<HooksSetup> m_setup;

    Check check() { return m_setup->checks().first(); }
    bool works() { return check().state == Check::State::Works; }

    bool pressButton()
    {
        const std::optional<Remedy> remedy = check().remedy;
        return remedy && remedy->label == "Connect to Cursor" && remedy->carryOut();
    }

    void noteCall(int secondsAgo = 0)
    {
        remember(*m_stored->database, HooksSetup::lastCallName, toIsoTime(systemTime().addSecs(-secondsAgo)));
    }

private slots:
    void init()
    {
#ifdef Q_OS_WIN
        QSKIP("The home folder cannot be moved here.");
#endif
        m_stored.emplace();
        qputenv("HOME", m_stored->folder.path().toUtf8());
        m_setup.emplace(m_stored->folder.path(), *m_stored->database);
    }

    void cleanup()
    {
        qputenv("HOME", m_realHome);
    }

    void worksOnlyOnceACallHasFollowedTheInstall()
    {
        noteCall(5);
        QVERIFY(pressButton());
        QVERIFY(check().reason.contains("has not called them yet"));
        QVERIFY(recall(*m_stored->database, HooksSetup::lastCallName).isEmpty());
        noteCall(3600); // The clock has been set back.
        QVERIFY(works());
    }

    void countsACallThatCameBeforeAnyoneLooked()
    {
        QVERIFY(UserIntegration(m_stored->folder.path()).install());
        noteCall();
        QVERIFY(works());
    }

    void noticesAChange_data()
    {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        QTest::addColumn<QString>("words");
        QTest::newRow("missing") << QByteArray("afterFileEdit") << QByteArray("other") << "missing";
        QTest::newRow("outdated") << QByteArray("null") << QByteArray("5") << "out of date";
        QTest::newRow("moved") << QByteArray("/cursor-remote-cli") << QByteArray("/old/cursor-remote-cli")
                               << "moved";
        QTest::newRow("gone") << QByteArray("--user") << QByteArray("--theirs") << "not installed";
    }

    void noticesAChange()
    {
        QFETCH(QByteArray, before);
        QFETCH(QByteArray, after);
        QFETCH(QString, words);
        QVERIFY(pressButton() && !works());
        noteCall(1);
        QVERIFY(works());
        test::putFile(user_hooks::path(), test::bytesOf(user_hooks::path()).replace(before, after));
        QVERIFY2(check().reason.contains(words), qPrintable(check().reason));
        const QDateTime firstInstall = systemTime();
        QTRY_VERIFY(systemTime() > firstInstall); // An install is known by its millisecond.
        QVERIFY(pressButton());
        QVERIFY(check().reason.contains("has not called them yet"));
    }

    void offersNothingForAFileThatItCannotRead()
    {
        QVERIFY(pressButton());
        test::putFile(user_hooks::path(), "{\n,}");
        QVERIFY(!check().remedy && check().fix.contains("line 2"));
    }
};

const test::Registered<HooksSetupTest> registeredHooksSetupTest;

#include "HooksSetupTest.moc"
