#include "platform/Shortcut.h"

#include "support/Probe.h"
#include "support/TestMain.h"

#include <QRandomGenerator>

#include <array>

#ifdef Q_OS_WIN
#include "support/WindowsShortcut.h"

#include <shlobj.h>
#endif

using namespace cr;

class ShortcutTest : public QObject
{
    Q_OBJECT

    std::optional<test::AwkwardFolder> m_folder;
    // Wine's shortcuts lose those letters of a program's path that are outside the code page.
    QTemporaryDir m_programFolder{QDir::temp().filePath(QString::fromUtf8("Zoë & co XXXXXX"))};
    int m_copies = 0;
    Shortcut m_shortcut;

    /// Where the system looks for it.
    QString expectedFile() const
    {
        const bool isAtLogIn = m_shortcut.place == Shortcut::Place::LogIn;
#ifdef Q_OS_WIN
        std::array<wchar_t, MAX_PATH> folder{};
        SHGetFolderPathW(nullptr, (isAtLogIn ? CSIDL_STARTUP : CSIDL_PROGRAMS) | CSIDL_FLAG_DONT_VERIFY,
                         nullptr, SHGFP_TYPE_CURRENT, folder.data());
        return QString::fromWCharArray(folder.data()) + u'/' + m_shortcut.name + ".lnk";
#else
        return m_folder->filePath(isAtLogIn ? QString("autostart/") : QString("applications/")) +
               m_shortcut.name + ".desktop";
#endif
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<bool>("isAtLogIn");
        QTest::newRow("menu") << false;
        QTest::newRow("log-in") << true;
    }

    void init()
    {
        QFETCH_GLOBAL(bool, isAtLogIn);
        m_folder.emplace();
        qputenv("XDG_CONFIG_HOME", m_folder->path().toUtf8());
        qputenv("XDG_DATA_HOME", m_folder->path().toUtf8());
        // Windows has no such variables, so there the name keeps it apart from the user's own.
        m_shortcut = {isAtLogIn ? Shortcut::Place::LogIn : Shortcut::Place::Menu,
                      QString("test%1").arg(QRandomGenerator::global()->generate()),
                      test::copyProbeTo(m_programFolder.filePath(QString("probe%1").arg(++m_copies)))};
    }

    void cleanup()
    {
        QVERIFY(m_shortcut.remove());
        qunsetenv("XDG_CONFIG_HOME");
        qunsetenv("XDG_DATA_HOME");
    }

    void existsFromWritingUntilRemoval()
    {
        QVERIFY(!m_shortcut.exists());
        QVERIFY(m_shortcut.remove());
        QVERIFY(m_shortcut.write());
        QVERIFY(m_shortcut.exists());
        QVERIFY(QFile::remove(m_shortcut.program));
        QVERIFY(m_shortcut.exists());
        QVERIFY(m_shortcut.remove());
        QVERIFY(!m_shortcut.exists());
    }

    void startsItsProgramWithTheLatestArguments()
    {
        QVERIFY(m_shortcut.write());
        const QString record = m_folder->filePath("record");
        const QStringList words{test::awkwardName(), "C:\\", "two\\\\", QString("say \\") + "\"hi\""};
        m_shortcut.arguments = QStringList{"record", record} + words;
        QVERIFY(!m_shortcut.mentions("record"));
        QVERIFY(m_shortcut.write());
        QVERIFY(m_shortcut.mentions("record"));
#ifdef Q_OS_WIN
        QVERIFY(test::openShortcut(expectedFile()));
#else
        QCOMPARE(QProcess::execute("gio", {"launch", expectedFile()}), 0);
#endif
        QTRY_COMPARE_WITH_TIMEOUT(test::linesOf(record), words, test::processTimeoutMs);
    }
};

const test::Registered<ShortcutTest> registeredShortcutTest;

#include "ShortcutTest.moc"
