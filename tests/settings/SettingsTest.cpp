#include "settings/SettingsStore.h"
#include "support/TestMain.h"

#include <QDir>
#include <QStringEncoder>
#include <QTemporaryDir>

using namespace cr;

class SettingsTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> m_folder;
    QProcessEnvironment m_environment;

    void write(const QString &name, const QByteArray &bytes)
    {
        QFile file(m_folder->filePath(name));
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(bytes);
    }

    Result<Settings> load()
    {
        const auto store = SettingsStore::load(m_environment, m_folder->filePath(".env"));
        const Result<> usable = store ? (*store)->checkFiles() : store.error();
        return usable ? Result<Settings>((*store)->current()) : usable.error();
    }

private slots:
    void init()
    {
        m_folder = std::make_unique<QTemporaryDir>();
        m_environment = {};
        m_environment.insert("DATA_DIR", m_folder->path());
    }

    void hasTheDocumentedDefaults()
    {
        const auto settings = load();
        QCOMPARE(settings->cdpUrl.toString(), "http://127.0.0.1:9222");
        QCOMPARE(settings->serverHost.toString(), "0.0.0.0");
        QCOMPARE(settings->serverPort, 3000);
        QCOMPARE(settings->pollInterval.count(), 500);
        QCOMPARE(settings->debounce.count(), 300);
        QCOMPARE(settings->logLevel, QtInfoMsg);
    }

    void readsAFileHoweverItWasSaved_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        const QString clean = "SERVER_PORT=4000\nLOG_LEVEL=warn\n";
        const auto encoded = [&clean](QStringConverter::Encoding encoding, bool withBom) -> QByteArray {
            QStringEncoder encoder(encoding, withBom ? QStringConverter::Flag::WriteBom
                                                     : QStringConverter::Flag::Default);
            return encoder(QString(clean).replace("\n", "\r\n"));
        };
        QTest::newRow("UTF-8 with BOM") << encoded(QStringConverter::Utf8, true);
        QTest::newRow("UTF-16LE with BOM") << encoded(QStringConverter::Utf16LE, true);
        QTest::newRow("UTF-16BE with BOM") << encoded(QStringConverter::Utf16BE, true);
        QTest::newRow("UTF-16LE") << encoded(QStringConverter::Utf16LE, false);
        QTest::newRow("UTF-16BE") << encoded(QStringConverter::Utf16BE, false);
        QTest::newRow("code page") << QByteArray("# caf\xE9\r\nSERVER_PORT=4000\r\nLOG_LEVEL=warn");
        QTest::newRow("bare CR") << QByteArray("SERVER_PORT=4000\rLOG_LEVEL=warn\r");
        QTest::newRow("quotes") << QByteArray("SERVER_PORT=\"4000\" # \"port\"\nLOG_LEVEL='warn'");
        QTest::newRow("curled quotes") << QString("SERVER_PORT=“4000”\nLOG_LEVEL=‘warn’").toUtf8();
        QTest::newRow("shells") << QByteArray("export SERVER_PORT=4000\n$Env:LOG_LEVEL = \"warn\"");
        QTest::newRow("case and spaces") << QByteArray("  server_port = 4000\t# mine\n\nset Log_Level=WARN ");
        QTest::newRow("the last one wins") << QByteArray("SERVER_PORT=1\nSERVER_PORT=4000\nLOG_LEVEL=warn");
        QTest::newRow("another program's entries") << QByteArray(
            "KEY=\"one\nSERVER_PORT=x\ntwo\"\nEMPTY=\nSERVER_PORT=4000\nLOG_LEVEL=warn\nCDP_URL=");
    }

    void readsAFileHoweverItWasSaved()
    {
        QFETCH(QByteArray, bytes);
        write(".env", bytes);
        const auto settings = load();
        QCOMPARE(settings ? QString() : settings.error().message, QString());
        QCOMPARE(settings->serverPort, 4000);
        QCOMPARE(settings->logLevel, QtWarningMsg);
    }

    void keepsBackslashesAndHashesInValues()
    {
        m_environment.remove("DATA_DIR");
        write(".env", ("DATA_DIR=\"" + m_folder->path() + "/new\\team #1 é\"").toUtf8());
        QCOMPARE(load()->dataDir, QDir::cleanPath(m_folder->path() + "/new\\team #1 é"));
    }

    void ranksEnvironmentOverDotEnvOverSettingsFile()
    {
        m_environment.insert("SERVER_PORT", "1");
        m_environment.insert("DEBOUNCE_MS", "");
        write(".env", "SERVER_PORT=2\nDEBOUNCE_MS=20");
        write("settings.env", "SERVER_PORT=3\nDEBOUNCE_MS=30\nPOLL_INTERVAL_MS=300");
        const auto settings = load();
        QCOMPARE(settings->serverPort, 1);
        QCOMPARE(settings->debounce.count(), 20);
        QCOMPARE(settings->pollInterval.count(), 300);
    }

    void namesTheCauseAndTheFix_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("fix");
        const auto row = [](const char *line, const QString &fix) {
            QTest::newRow(line) << QString::fromUtf8(line) << fix;
        };
        row("SERVER_PORT=70000", "1 to 65535");
        row("SERVER_PORT=80.5", "1 to 65535");
        row("SERVER_HOST=3000", "IP address");
        row("CDP_URL=localhost:9222", "http://127.0.0.1:9222");
        row("PUBLIC_URL=https://example.com/relay", "no path");
        row("POLL_INTERVAL_MS=0", "10 to 60000");
        row("DEBOUNCE_MS=1s", "0 to 60000");
        row("LOG_LEVEL=loud", "debug, info");
        row("TELEGRAM_ENABLED=maybe", "true or false");
        row("SELECTORS_PATH=missing.json", "existing");
        row("SERVER_PORT=\"4000", "closing quote");
        row("SERVER_PORT: 4000", "NAME=value");
    }

    void namesTheCauseAndTheFix()
    {
        QFETCH(QString, line);
        QFETCH(QString, fix);
        write(".env", "# settings\n" + line.toUtf8());
        const auto settings = load();
        QVERIFY(!settings);
        const QString message = settings.error().message;
        QVERIFY2(message.contains("line 2 of", Qt::CaseInsensitive) && message.contains(fix),
                 qPrintable(message));
    }
};

const test::Registered<SettingsTest> registeredSettingsTest;

#include "SettingsTest.moc"
