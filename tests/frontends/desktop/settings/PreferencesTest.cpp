#include "frontends/desktop/settings/Preferences.h"
#include "base/LogFile.h"
#include "base/Logging.h"
#include "frontends/desktop/DesktopScene.h"
#include "frontends/desktop/settings/Setup.h"
#include "support/TestMain.h"

#include <QTcpServer>

using namespace cr;
using namespace cr::desktop;

class PreferencesTest : public QObject
{
    Q_OBJECT

private slots:
    void refusesAPortThatIsTakenOrMissing()
    {
        test::DesktopScene scene({{"SERVER_HOST", "127.0.0.1"}});
        Preferences preferences(scene.parts);
        QTcpServer other;
        QVERIFY(other.listen(QHostAddress::LocalHost));
        const QString port = QString::number(other.serverPort());
        QVERIFY(preferences.set("SERVER_PORT", port).contains("in use"));
        QVERIFY(preferences.set("SERVER_PORT", " ").contains("need a port"));
        QVERIFY(preferences.set("SERVER_PORT", "0").contains("need a port"));
        QCOMPARE(scene.settings->written("SERVER_PORT"), QString());
        other.close();
        QCOMPARE(preferences.set("SERVER_PORT", port), QString());
        QCOMPARE(preferences.fields()["SERVER_PORT"].toMap()["value"].toString(), port);
        QVERIFY(preferences.fields()["SERVER_HOST"].toMap()["isOverridden"].toBool());
    }

    void renamesAndRevokesDevices()
    {
        test::DesktopScene scene;
        Preferences preferences(scene.parts);
        const Credentials phone = *scene.pair(scene.access.issueCode().text);
        scene.access.noteArrival(phone.device.id);
        QCOMPARE(test::column(preferences.devices(), "presence"), "Connected now");
        QVERIFY(!preferences.renameDevice(phone.device.id, " ").isEmpty());
        QCOMPARE(preferences.renameDevice(phone.device.id, "Work\nphone"), QString());
        QCOMPARE(test::column(preferences.devices(), "name"), "Work phone");
        QCOMPARE(preferences.revokeDevice(phone.device.id), QString());
        QVERIFY(preferences.devices()->rows().isEmpty());
        QVERIFY(!scene.access.authenticate(phone.token));
    }

    void leavesAllThatIsPrivateOutOfTheDiagnostics()
    {
        test::DesktopScene scene({{"PUBLIC_URL", "https://private.example"}, {"DEBOUNCE_MS", "7"}});
        scene.hub->roster.put(&scene, {.id = "private", .title = "private", .project = "private"},
                              {test::human("row", "private")});
        scene.ask("echo private");
        scene.checks = {{"read", Check::State::Degraded, "private: unknown markup", "private"}};
        LogFile log(logFolder(scene.storage.folder.path()));
        for (const QString &line : QStringList{
                 "Paired \"private\" from", R"(Cannot read C:\Users\a private\x)",
                 "Cannot read /home/a private/x", "Now http://private.example:1", "Host 192.0.2.9 private",
                 "Host 2001:db8:1:2:3:4:5:6 private", "Nothing at http://127.0.0.1:9222."})
            log.append("12:00:00 info cr.test: " + line);

        const QString report = Preferences(scene.parts).diagnostics();
        for (const QString &secret : QStringList{"private", "192.0.2", "2001", "Users"})
            QVERIFY2(!report.contains(secret), qPrintable(report));
        for (const QString &fact : QStringList{"DEBOUNCE_MS = 7", "PUBLIC_URL = [set]", "read: degraded",
                                               "cr.test: Paired [cut]", "Nothing at local port 9222."})
            QVERIFY2(report.contains(fact), qPrintable(report));
    }

    void appliesOnlyTheRemedyThatWasShown()
    {
        QStringList applied;
        const auto failing = [&applied](const QString &label) {
            const auto carryOut = [&applied, label] {
                applied.append(label);
                return Result<>(Error{"failed", "It did not work."});
            };
            return Check{
                check_name::cursor, Check::State::Unavailable, "Away.", {}, Remedy{label, {}, carryOut}};
        };
        QList<Check> checks{failing("Start"), {"selectors"}, {"read", Check::State::Degraded, "Guessed."}};
        Setup setup([&checks] { return checks; });
        QCOMPARE(test::column(setup.steps(), "remedy") + test::column(setup.others(), "title"),
                 "StartGuessed.");

        checks.first() = failing("Restart");
        setup.applyRemedy(check_name::cursor, "Start");
        QVERIFY(applied.isEmpty());
        setup.applyRemedy(check_name::cursor, "Restart");
        QCOMPARE(applied, QStringList{"Restart"});
        QCOMPARE(test::column(setup.steps(), "failure"), "It did not work.");
        checks.first() = {check_name::cursor};
        QTRY_COMPARE(test::column(setup.steps(), "isDone") + test::column(setup.steps(), "failure"), "true");
    }
};

const test::Registered<PreferencesTest> registeredPreferencesTest;

#include "PreferencesTest.moc"
