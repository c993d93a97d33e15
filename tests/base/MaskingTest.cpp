#include "base/Masking.h"
#include "base/Logging.h"
#include "support/Files.h"
#include "support/TestMain.h"

#include <QRandomGenerator>
#include <QRegularExpression>
#include <QTemporaryDir>

using namespace cr;

class MaskingTest : public QObject
{
    Q_OBJECT

    /// "§" marks the secret's place.
    static QStringList forms()
    {
        return {"PGPASSWORD=§ psql -h db",
                "export STRIPE_KEY=§",
                "$env:GITHUB_TOKEN = \"§\"",
                "setx API_TOKEN §",
                "curl -H 'Authorization: Bearer §' https://example.com",
                "curl -H \"X-Api-Key: §\" https://example.com",
                "curl -s -u admin:§ https://example.com",
                "curl -H 'Cookie: session=§' https://example.com",
                "curl 'https://example.com/a?page=1&access_token=§&b=2'",
                "git clone https://me:§@example.com/a.git",
                "redis://:§@cache:6379",
                "mysql -u root -p§ shop",
                "docker login -u me -p § example.com",
                "sshpass -p '§' ssh host",
                "az login --service-principal --client-secret §",
                "vercel deploy --token=§",
                "New-LocalUser -Password (ConvertTo-SecureString '§' -AsPlainText)",
                "aws configure set aws_secret_access_key §",
                "ALTER USER me WITH PASSWORD '§';",
                "Server=db;User Id=sa;Password=§;Encrypt=true",
                "//registry.example.com/:_authToken=§",
                QString("{'apiKey': '§', 'port': 1}").replace(u'\'', u'"'),
                QString("curl -d '{\\'password\\':\\'§\\'}' localhost").replace(u'\'', u'"'),
                "  client_secret: §",
                "const apiKey = '§';",
                "sh -c \"DB_PASS=§ ./run\""};
    }

    static QString randomText(QRandomGenerator &random, const QStringList &pieces, int count)
    {
        QString text;
        while (count-- > 0)
            text += pieces[random.bounded(static_cast<int>(pieces.size()))];
        return text;
    }

private slots:
    void hidesAnySecretInEachFormAndNothingElse()
    {
        QRandomGenerator random(7);
        const QStringList letters = QString("abcdfghjXYZ0123456789").split(QString(), Qt::SkipEmptyParts);
        for (int round = 0; round < 20; ++round) {
            for (const QString &form : forms()) {
                const QString secret = "q7" + randomText(random, letters, random.bounded(14, 60));
                QCOMPARE(maskSecrets("ls\n" + QString(form).replace("§", secret) + "\nls"),
                         "ls\n" + QString(form).replace("§", secretMask) + "\nls");
            }
        }
    }

    void hidesKeysByTheirPrefix()
    {
        const QString body = QString("aB3").repeated(12);
        for (const QString &key :
             QStringList{"sk-proj-" + body, "sk_live_" + body, "ghp_" + body, "xoxb-" + body, "npm_" + body,
                         "AIza" + body, "AKIA" + QString(16, u'Q'), "eyJ" + body + u'.' + body + u'.' + body})
            QCOMPARE(maskSecrets("use " + key + " here"), "use [hidden-secret] here");
        QCOMPARE(maskSecrets("/bot123456789:AA" + body + "/getMe").count(body), 0);
    }

    void hidesPasswordsThatPeopleChoose()
    {
        QCOMPARE(maskSecrets("POSTGRES_PASSWORD=mysecretpassword"), "POSTGRES_PASSWORD=[hidden-secret]");
        QCOMPARE(maskSecrets("psql 'host=db password=letmein'"), "psql 'host=db password=[hidden-secret]'");
        QCOMPARE(maskSecrets("PGPASSWORD='correct horse' psql"), "PGPASSWORD='[hidden-secret]' psql");
        QCOMPARE(maskSecrets("PGPASSWORD='Pa$s&wörd!' psql"),
                 "PGPASSWORD='[hidden-secret]&[hidden-secret]' psql");
        QCOMPARE(maskSecrets("postgres://me:p@ss@db/shop"), "postgres://me:[hidden-secret]@db/shop");
        QVERIFY(!maskSecrets(QChar(0xD83D) + QString(" PGPASSWORD=walrus")).contains("walrus"));
    }

    void hidesAPrivateKeyAndKeepsItsLines()
    {
        const QString line = QString("aB3+").repeated(16);
        for (const QString &start : QStringList{"\n", "\r\n", "\n-", "\n12: ", "\n    ", "\\n"}) {
            const QString text = QString("-----BEGIN RSA PRIVATE ") + "KEY-----" + start + line + start +
                                 line + start + "aB3=" + start + "-----END RSA PRIVATE KEY-----\nreturn 1;\n";
            const QString masked = maskSecrets(text);
            QVERIFY(holdsPrivateKey(text));
            QVERIFY2(!masked.contains("aB3") && masked.endsWith("KEY-----\nreturn 1;\n"), qPrintable(masked));
            QCOMPARE(masked.count(u'\n'), text.count(u'\n'));
        }
    }

    void hidesAPrivateKeyWhoseStartWasCutOff()
    {
        const QString end = "-----END OPENSSH PRIVATE KEY-----";
        QCOMPARE(maskSecrets("…B3+aB3\naB3=\n" + end), "…[hidden-secret]\n[hidden-secret]\n" + end);
    }

    void leavesCodeProseAndReferencesAlone()
    {
        for (const QString &text : QStringList{"const password = user.password;",
                                               "connect(host=host, password=password)",
                                               "token: string;",
                                               "password = getPassword()",
                                               "if (token == 'identifier') next();",
                                               "SORT_KEY=name",
                                               "gcloud secrets versions destroy 3 --secret=prod-db",
                                               "grep -rn 'PASSWORD=' src --include='*.js'",
                                               "MAX_TOKENS=4096",
                                               "PGPASSWORD=$DB_PASSWORD psql",
                                               "API_TOKEN=\"${TOKEN}\" make",
                                               "set TOKEN=%CI_TOKEN%",
                                               "token: ${{ secrets.GITHUB_TOKEN }}",
                                               "curl -H \"Authorization: Bearer $TOKEN\" localhost",
                                               "Send it as a bearer token.",
                                               "The password is wrong.",
                                               "label: { password: 'Enter your password' }",
                                               "git checkout 0123456789abcdef0123456789abcdef01234567",
                                               "https://example.com:8080/a@b",
                                               "docker login --password-stdin -u me",
                                               "psql --no-password shop",
                                               "mkdir -p build && mysql -u root -p shop",
                                               "PWD=/srv/shop",
                                               "TLS_PRIVATE_KEY=./tls/site.key",
                                               "npm i task-runner-for-the-web-2000",
                                               "<li key={item.id}>",
                                               "secret = base64Secret;",
                                               "git push git@example.com:me/a.git",
                                               "if (line == \"-----BEGIN PRIVATE KEY-----\") return;"})
            QCOMPARE(maskSecrets(text), text);
    }

    void neverHidesWhatAShellWouldRun()
    {
        for (const QString &command :
             QStringList{"TOKEN=$(rm -rf data)", "TOKEN=\"a$(rm -rf data)\"", "TOKEN=\"`rm -rf data`\"",
                         "TOKEN=a1;rm -rf data", "echo 'PASSWORD='; rm -rf data; echo ''",
                         "curl --token a1&&rm -rf data", "echo --token\nrm -rf data"})
            QVERIFY2(maskSecrets(command).contains("rm -rf data"), qPrintable(command));
    }

    void keepsOperatorsAndLineBreaksInAnyText()
    {
        static const QRegularExpression others(R"([^\n;&|<>()`])");
        const QStringList pieces{"TOKEN=", "password: ", " --secret ", "Bearer ", "://a:",   "@", "'",
                                 "\"",     "\\",         " ",          "\n",      ";",       "&", "|",
                                 "$(",     ")",          "`",          ">",       "hunter2", "é", "mysql -p"};
        QRandomGenerator random(11);
        int changed = 0;
        for (int round = 0; round < 5'000; ++round) {
            const QString text = randomText(random, pieces, random.bounded(1, 14));
            const QString masked = maskSecrets(text);
            changed += masked == text ? 0 : 1;
            QCOMPARE(QString(masked).remove(others), QString(text).remove(others));
        }
        QVERIFY(changed > 500);
    }

    void masksTheLog()
    {
        const QTemporaryDir folder;
        startLogFile(folder.path());
        qWarning("Cannot reach https://me:walrus@example.com/");
        const QFileInfo log = QDir(logFolder(folder.path())).entryInfoList(QDir::Files).value(0);
        QVERIFY(test::bytesOf(log.filePath()).contains("https://me:[hidden-secret]@example.com/"));
    }
};

const test::Registered<MaskingTest> registeredMaskingTest;

#include "MaskingTest.moc"
