#include "storage/DataDirRecovery.h"
#include "storage/Schema.h"
#include "support/Files.h"
#include "support/TestMain.h"
#include "support/TestSettings.h"

#include <QTemporaryDir>

using namespace cr;

class DataDirRecoveryTest : public QObject
{
    Q_OBJECT

private slots:
    void keepsDamagedSettingsAsideAndCarriesOverTheRest()
    {
        const QTemporaryDir folder;
        const QByteArray damaged = "SERVER_PORT=23456\nnonsense\nDEBOUNCE_MS=slow\nSERVER_HOST=127.0.0\n";
        test::putFile(settingsFilePath(folder.path()), damaged);
        const QList<KeptAside> moved = *recoverDataDir(folder.path());
        QCOMPARE(moved.size(), 1);
        QCOMPARE(test::bytesOf(moved.first().path), damaged);
        const Settings settings = (*test::loadSettings(folder.path()))->current();
        QCOMPARE(settings.serverPort, 23456);
        QVERIFY(settings.serverHost.isLoopback());
        QVERIFY(recoverDataDir(folder.path())->isEmpty());

        const QByteArray zeros(64, '\0');
        test::putFile(settingsFilePath(folder.path()), zeros);
        QCOMPARE(test::bytesOf(recoverDataDir(folder.path())->first().path), zeros);
        QCOMPARE(test::bytesOf(moved.first().path), damaged);
        QVERIFY(test::loadSettings(folder.path()));
    }

    void reportsADatabaseThatHasBecomeEmpty()
    {
        const QTemporaryDir folder;
        test::putFile(stateDatabasePath(folder.path()), "");
        const auto opened = openStateDatabase(folder.path());
        QVERIFY(!opened && opened.error().message.contains("it is empty"));
        QCOMPARE(recoverDataDir(folder.path())->size(), 1);
        QVERIFY(openStateDatabase(folder.path()));
    }

    void carriesOverTheLinesBeforeZerosThatAPowerCutHasLeft()
    {
        const QTemporaryDir folder;
        test::putFile(settingsFilePath(folder.path()), "SERVER_PORT=23456\n# No" + QByteArray(64, '\0'));
        QCOMPARE(recoverDataDir(folder.path())->size(), 1);
        QCOMPARE((*test::loadSettings(folder.path()))->current().serverPort, 23456);
    }

    void leavesSettingsThatMayBeSoundInPlace()
    {
        const QTemporaryDir folder;
        const QString file = settingsFilePath(folder.path());
        test::putFile(file, "SELECTORS_PATH=" + folder.filePath("unmounted/selectors.json").toUtf8());
        QVERIFY(recoverDataDir(folder.path())->isEmpty());
        QVERIFY(!(*test::loadSettings(folder.path()))->checkFiles());

        for (const QByteArray &unreadable : {QByteArray(2'000'000, '#'), QByteArray("# caf\xE9\n")}) {
            test::putFile(file, unreadable);
            QVERIFY(!recoverDataDir(folder.path()));
            QCOMPARE(test::bytesOf(file), unreadable);
        }
    }

    void keepsADamagedDatabaseAside_data()
    {
        QTest::addColumn<int>("intactBytes");
        QTest::newRow("not a database") << 0;
        QTest::newRow("a sound first page") << 4096;
    }

    void keepsADamagedDatabaseAside()
    {
        QFETCH(int, intactBytes);
        const QTemporaryDir folder;
        const QString file = stateDatabasePath(folder.path());
        QVERIFY(openStateDatabase(folder.path()));
        const QByteArray sound = test::bytesOf(file);
        const QByteArray damaged = sound.left(intactBytes) + QByteArray(sound.size() - intactBytes, 'x');
        test::putFile(file, damaged);

        const QList<KeptAside> moved = *recoverDataDir(folder.path());
        QCOMPARE(moved.size(), 1);
        QCOMPARE(test::bytesOf(moved.first().path), damaged);
        QVERIFY(openStateDatabase(folder.path()));
    }

    void leavesTheDatabaseOfANewerVersionInPlace()
    {
        const QTemporaryDir folder;
        QVERIFY((*openStateDatabase(folder.path()))->run("PRAGMA user_version = 999"));
        QVERIFY(recoverDataDir(folder.path())->isEmpty());
        QVERIFY(openStateDatabase(folder.path()).error().message.contains("newer"));
    }

    void migratesTheFirstSchemaWithItsDevices()
    {
        const QTemporaryDir folder;
        {
            const auto first = std::move(*openStateDatabase(folder.path()));
            QVERIFY(first->run("INSERT INTO devices VALUES ('id', 'Phone', x'01', '')"));
            for (const QString &later :
                 QStringList{"remembered", "telegram_users", "telegram_topics", "telegram_posts",
                             "telegram_updates", "push_subscriptions", "trusted_projects", "operators",
                             "project_memory", "model_usage", "patrol_ledgers", "check_commands",
                             "verifications", "agent_folders", "agent_trust", "agent_chats", "hooked_chats"})
                QVERIFY(first->run("DROP TABLE " + later));
            QVERIFY(first->run("ALTER TABLE prompts DROP COLUMN yields"));
            QVERIFY(first->run("ALTER TABLE events DROP COLUMN title"));
            QVERIFY(first->run("ALTER TABLE events DROP COLUMN project"));
            QVERIFY(first->run("PRAGMA user_version = 1"));
        }
        QVERIFY(recoverDataDir(folder.path())->isEmpty());
        const auto migrated = std::move(*openStateDatabase(folder.path()));
        QCOMPARE(migrated->query("SELECT * FROM devices")->size(), 1);
        QVERIFY(migrated->query("SELECT * FROM remembered"));
        QVERIFY(migrated->query("SELECT * FROM telegram_users"));
        QVERIFY(migrated->query("SELECT * FROM push_subscriptions"));
        QVERIFY(migrated->query("SELECT * FROM trusted_projects"));
        QVERIFY(migrated->query("SELECT * FROM operators"));
        QVERIFY(migrated->query("SELECT * FROM patrol_ledgers"));
    }
};

const test::Registered<DataDirRecoveryTest> registeredDataDirRecoveryTest;

#include "DataDirRecoveryTest.moc"
