#include "settings/SettingsStore.h"
#include "settings/UnknownSettings.h"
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

    void readsQuietHoursAsPeopleDo_data()
    {
        QTest::addColumn<QString>("span");
        for (const auto &[text, span] : {std::pair{"9-11pm", "21:00-23:00"},
                                         {"11-7am", "23:00-07:00"},
                                         {"8-6pm", "08:00-18:00"},
                                         {"9:30pm to 11", "21:30-23:00"},
                                         {"10pm-7", "22:00-07:00"},
                                         {"12-6am", "00:00-06:00"},
                                         {"09:00-11pm", "09:00-23:00"},
                                         {"22-7", "22:00-07:00"},
                                         {"10:00-07:00", "10:00-07:00"},
                                         {"1-5", "01:00-05:00"},
                                         {"10-7", ""},
                                         {"7pm-19", ""}})
            QTest::newRow(text) << QString::fromLatin1(span);
    }

    void readsQuietHoursAsPeopleDo()
    {
        const QFETCH(QString, span);
        m_environment.insert("QUIET_HOURS", QString::fromLatin1(QTest::currentDataTag()));
        const auto settings = load();
        const auto hours = settings ? settings->quietHours : std::nullopt;
        QCOMPARE(hours ? hours->from.toString("HH:mm-") + hours->until.toString("HH:mm") : QString(), span);
    }

    void namesTheLinesThatSetNothing()
    {
        write(".env", "SERVER_PORT=4000\nREMOTE_PAUSE=true\nDATA_DIR=x\nDATABASE_URL=y\n");
        const QString path = m_folder->filePath(".env");
        const QStringList inOurs = unknownSettingsIn(path, SettingsFileUse::OursAlone);
        QCOMPARE(inOurs.size(), 2);
        QVERIFY(inOurs[0].startsWith("Line 2 of ") && inOurs[0].endsWith("Did you mean REMOTE_PAUSED?"));
        QVERIFY(inOurs[1].startsWith("Line 4 of ") && inOurs[1].contains("no setting DATABASE_URL"));
        QCOMPARE(unknownSettingsIn(path, SettingsFileUse::Shared), inOurs.first(1));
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
        const auto encoded = [&clean](QStringConverter::Encoding encoding) -> QByteArray {
            QStringEncoder encoder(encoding, QStringConverter::Flag::WriteBom);
            return encoder(QString(clean).replace("\n", "\r\n"));
        };
        QTest::newRow("UTF-8 with BOM") << encoded(QStringConverter::Utf8);
        QTest::newRow("UTF-16LE with BOM") << encoded(QStringConverter::Utf16LE);
        QTest::newRow("UTF-16BE with BOM") << encoded(QStringConverter::Utf16BE);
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

    void refusesAnotherEncodingAndLeavesTheFile_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<int>("line");
        const QString text = "SERVER_PORT=4000\r\n";
        QTest::newRow("UTF-16LE without BOM")
            << QByteArray(QStringEncoder(QStringEncoder::Utf16LE)(text)) << 1;
        QTest::newRow("UTF-16BE without BOM")
            << QByteArray(QStringEncoder(QStringEncoder::Utf16BE)(text)) << 1;
        QTest::newRow("code page") << QByteArray("SERVER_PORT=4000\r\n# caf\xE9\r\nLOG_LEVEL=warn") << 2;
        QTest::newRow("code page, in the last byte") << QByteArray("\n\n# caf\xE9") << 3;
    }

    void refusesAnotherEncodingAndLeavesTheFile()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(int, line);
        const auto store = SettingsStore::load(m_environment);
        write("settings.env", bytes);
        QFile file(m_folder->filePath("settings.env"));
        const QString message = QString("Line %1 of %2 is not UTF-8 text; save the file as UTF-8.")
                                    .arg(QString::number(line), QDir::toNativeSeparators(file.fileName()));
        QCOMPARE(load().error().message, message);
        QCOMPARE((*store)->set("LOG_LEVEL", "debug").error().message, message);
        QVERIFY(file.open(QIODevice::ReadOnly));
        QCOMPARE(file.readAll(), bytes);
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
