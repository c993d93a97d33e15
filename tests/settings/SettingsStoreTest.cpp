#include "support/Files.h"
#include "support/TestMain.h"
#include "support/TestSettings.h"

#include <QTemporaryDir>

using namespace cr;

class SettingsStoreTest : public QObject
{
    Q_OBJECT

private slots:
    void changesOneLineAndLeavesTheRest()
    {
        const QTemporaryDir folder;
        const QString file = settingsFilePath(folder.path());
        test::putFile(file, "# Mine\nexport server_port=1\nOTHER='a\nb'\nSERVER_PORT=2\nDEBOUNCE_MS=5\n");
        const auto store = std::move(*test::loadSettings(folder.path()));
        QList<int> ports;
        connect(store.get(), &SettingsStore::changed,
                [&](const Settings &before) { ports << before.serverPort << store->current().serverPort; });

        QVERIFY(store->set("SERVER_PORT", " 4000 "));
        QCOMPARE(ports, QList<int>({2, 4000}));
        QVERIFY(store->set("DEBOUNCE_MS", ""));
        QCOMPARE(store->current().debounce.count(), 300);
        QByteArray expected = "# Mine\nOTHER='a\nb'\nSERVER_PORT=4000\n";
#ifdef Q_OS_WIN
        expected.replace("\n", "\r\n");
#endif
        QCOMPARE(test::bytesOf(file), expected);
    }

    void storesAnyTextSoThatItReadsBack()
    {
        const QTemporaryDir folder;
        const auto store = std::move(*test::loadSettings(folder.path()));
        for (const QString &name : QStringList{"Wi-Fi #2", "\"quoted\"", "it's \" #odd", "C:\\new\\$x",
                                               QString::fromUtf8("\xc3\xa9")}) {
            QVERIFY(store->set("NETWORK_ADAPTER", name));
            QCOMPARE((*test::loadSettings(folder.path()))->current().networkAdapter, name);
        }
        QVERIFY(!store->set("NETWORK_ADAPTER", "x\nSERVER_PORT=1"));
        QCOMPARE((*test::loadSettings(folder.path()))->current().serverPort, 3000);
    }

    void refusesWhatIsWrongOrOverridden()
    {
        const QTemporaryDir folder;
        const auto store = std::move(*test::loadSettings(folder.path(), {{"LOG_LEVEL", "debug"}}));
        QVERIFY(store->set("SERVER_PORT", "70000").error().message.contains("1 to 65535"));
        QVERIFY(store->set("LOG_LEVEL", "warn").error().message.contains("the environment"));
        QVERIFY(!store->set("UNKNOWN", "1"));
        QVERIFY(store->isOverridden("LOG_LEVEL") && !store->isOverridden("SERVER_PORT"));
        QVERIFY(!QFile::exists(settingsFilePath(folder.path())));
    }

    void neverOverwritesAFileThatWasBrokenMeanwhile()
    {
        const QTemporaryDir folder;
        const QString file = settingsFilePath(folder.path());
        const auto store = std::move(*test::loadSettings(folder.path()));
        for (const QByteArray &broken : QByteArrayList{"just words\n", "DEBOUNCE_MS=slow\n"}) {
            test::putFile(file, broken);
            QVERIFY(store->set("SERVER_PORT", "4000").error().message.contains("ine 1 of"));
            QCOMPARE(test::bytesOf(file), broken);
            QCOMPARE(store->current().serverPort, 3000);
        }
    }
};

const test::Registered<SettingsStoreTest> registeredSettingsStoreTest;

#include "SettingsStoreTest.moc"
