#include "model/json/Json.h"
#include "support/Files.h"
#include "support/GuardScene.h"
#include "support/Match.h"
#include "support/TestMain.h"

using namespace cr;

class GuardTest : public QObject
{
    Q_OBJECT

    static QStringList listedCommands(const test::GuardScene &scene)
    {
        QStringList commands;
        for (const Request &request : scene.hub->inbox.requests())
            commands.append(request.command);
        return commands;
    }

    /// Waits until it is in the inbox.
    static Request listed(const test::GuardScene &scene, const QString &command)
    {
        test::waitUntil([&] { return listedCommands(scene).contains(command); });
        return scene.hub->inbox.requests().at(listedCommands(scene).indexOf(command));
    }

    static QStringList rolesOf(const Request &request)
    {
        QStringList roles;
        for (const Action &action : request.actions)
            roles.append(action.role);
        return roles;
    }

    static Outcome press(const test::GuardScene &scene, const QString &command, const QString &role)
    {
        const Request request = listed(scene, command);
        return scene.submit(Answer{request.actions.value(rolesOf(request).indexOf(role)).handle});
    }

    static bool allowFromNowOn(test::GuardScene &scene, const QString &command)
    {
        const bool isOn = scene.call("POST /api/guard", {{"autoApprove", true}}).ok;
        scene.window.askToRun(command);
        return isOn && press(scene, command, "rule").ok;
    }

private slots:
    void keepsRulesToTheirProjectAndOverARestartAndStopsWhenOneIsRemovedOrOverruled()
    {
        test::GuardScene scene;
        const QStringList commands{"make docs", "make site", "make lint"};
        for (const QString &command : commands)
            QVERIFY(allowFromNowOn(scene, command));
        scene.window.addChat("namesake", "/home/dev/other/shop");
        scene.window.askToRun("make docs", "namesake");
        QCOMPARE(rolesOf(listed(scene, "make docs")), (QStringList{"skip", "run"}));
        scene.window.removeChat("namesake");

        QVERIFY(scene.call("POST /api/guard", {{"removeRule", "make docs"}}).ok);
        scene.stop();
        test::putFile(scene.storage.folder.filePath("policy.txt"), "ask site");
        for (const QString &command : commands)
            scene.window.askToRun(command);
        scene.start();
        QTRY_COMPARE(scene.window.clicks.mid(3), QStringList{"run make lint"});
        QCOMPARE(listedCommands(scene), (QStringList{"make docs", "make site"}));
        QCOMPARE(scene.call("GET /api/guard").data["rules"].toArray(),
                 (QJsonArray{"make site", "make lint"}));

        QVERIFY(scene.call("POST /api/guard", {{"autoApprove", false}}).ok);
        scene.window.askToRun("make lint");
        QCOMPARE(rolesOf(listed(scene, "make lint")), (QStringList{"skip", "run"}));
    }

    void listsTheRulesThatItWouldStoreAndKeepsThemToTheirFolder()
    {
        test::GuardScene scene;
        QVERIFY(scene.call("POST /api/guard", {{"autoApprove", true}}).ok);
        const QString command = "cd infra/staging && terraform init && terraform apply";
        scene.window.askToRun(command);
        const QJsonArray rules = toJson(listed(scene, command).actions.last())["rules"].toArray();
        QCOMPARE(rules, (QJsonArray{"cd infra/staging && terraform init",
                                    "cd infra/staging && terraform init && terraform apply"}));
        QVERIFY(press(scene, command, "rule").ok);
        QCOMPARE(scene.call("GET /api/guard").data["rules"].toArray(), rules);

        const QString elsewhere = QString(command).replace("staging", "prod");
        scene.window.askToRun(elsewhere);
        scene.window.askToRun(command);
        QTRY_COMPARE(scene.window.clicks, (QStringList{"run " + command, "run " + command}));
        QCOMPARE(listedCommands(scene), QStringList{elsewhere});
    }

    void takesAPresetThatCannotBeReadAsReadOnlyAndSaysSo()
    {
        for (const QByteArray &bytes : QByteArrayList{"", "[]", R"({"cart":)", QByteArray(9, '\0'),
                                                      R"({"cart": "read-only"})", R"({"cart": null})"}) {
            test::GuardScene scene;
            scene.stop();
            test::putFile(scene.storage.folder.filePath("presets.json"), bytes);
            scene.start();
            QCOMPARE(scene.guard->presetOf("cart"), "readonly");
            VERIFY_MATCH(scene.guard->check().fix, R"(presets\.json.*readonly)");
            scene.window.askToRun("touch a");
            QVERIFY(listed(scene, "touch a").isBlocked());
            VERIFY_MATCH(listed(scene, "touch a").risk->reason, R"(presets\.json)");
        }
    }

    void noticesThatThePresetsAreDamagedOrRepairedWhileItRuns()
    {
        test::GuardScene scene;
        const QString path = scene.storage.folder.filePath("presets.json");
        test::putFile(path, "");
        QTRY_COMPARE_WITH_TIMEOUT(scene.guard->presetOf("cart"), "readonly", 60'000);
        QVERIFY(!scene.call("POST /api/guard", {{"preset", "full"}}).ok);
        QVERIFY(QFile::remove(path));
        QVERIFY(scene.call("POST /api/guard", {{"preset", "full"}}).ok);
        QCOMPARE(scene.guard->presetOf("other"), "standard");
        QCOMPARE(scene.guard->check().state, Check::State::Works);
    }

    void reportsADamagedRecordOfHooks()
    {
        const test::GuardScene scene;
        test::putFile(scene.storage.folder.filePath("integrated.json"), "");
        VERIFY_MATCH(scene.guard->check().fix, R"(integrated\.json is damaged)");
    }

    void listsARequestWhoseApprovalHadNoEffectAndNeverClicksItAgain()
    {
        test::GuardScene scene;
        QVERIFY(allowFromNowOn(scene, "ls"));
        scene.window.askToRun("ls");
        scene.window.freezeLastCard();
        QTRY_COMPARE(listedCommands(scene), QStringList{"ls"});
        scene.stop();
        scene.start();
        QTRY_COMPARE(listedCommands(scene), QStringList{"ls"});
        QCOMPARE(scene.window.clicks, (QStringList{"run ls", "run ls"}));
    }

    void neverOverridesASkipThatHasHadNoEffectYet()
    {
        test::GuardScene scene;
        QVERIFY(scene.call("POST /api/guard", {{"autoApprove", true}}).ok);
        scene.window.askToRun("make");
        scene.window.freezeLastCard();
        QCOMPARE(press(scene, "make", "skip").code, "not_confirmed");
        QVERIFY(allowFromNowOn(scene, "ls && make"));
        scene.window.askToRun("ls");
        QTRY_VERIFY(scene.window.clicks.size() >= 3);
        QTRY_COMPARE(listedCommands(scene), QStringList{"make"});
        QCOMPARE(scene.window.clicks, (QStringList{"skip make", "run ls && make", "run ls"}));
    }

    void approvesNothingAndLetsNoDeviceChangeItWhileRemoteControlIsPaused()
    {
        test::GuardScene scene;
        QVERIFY(allowFromNowOn(scene, "ls"));
        scene.stop();
        scene.window.askToRun("ls");
        scene.start(true);
        QCOMPARE(listedCommands(scene), QStringList{"ls"});
        QCOMPARE(scene.call("POST /api/guard", {{"preset", "full"}}).code, "paused");
        QCoreApplication::processEvents();
        QCOMPARE(scene.window.clicks.size(), 1);

        scene.hub->outbox.setRemotePaused(false);
        QTRY_COMPARE(scene.window.clicks.size(), 2);
    }

    void judgesAWaitingCommandAnewByItsChatsPresetAndTheUsersPatternsAndReportsABadOne()
    {
        test::GuardScene scene;
        scene.window.askToRun("touch a.js");
        const auto level = [&scene] { return listed(scene, "touch a.js").risk.value().level; };
        QVERIFY(scene.call("POST /api/guard", {{"preset", "readonly"}}).ok);
        QCOMPARE(level(), Risk::Level::Block);
        QVERIFY(scene.call("POST /api/guard", {{"preset", "standard"}}).ok);
        QCOMPARE(level(), Risk::Level::Allow);
        QCOMPARE(scene.call("POST /api/guard", {{"preset", "root"}}).code, "bad_request");
        test::putFile(scene.guard->patternsPath(), "ask (\nask ^touch");
        QTRY_COMPARE_WITH_TIMEOUT(level(), Risk::Level::Ask, 60'000);
        VERIFY_MATCH(scene.guard->check().fix, "(?i)policy.txt: Line 1");
    }

    void warnsOfARiskyPromptAndHoldsNoneBack()
    {
        test::GuardScene scene;
        const QString text = "Please run `git reset --hard`";
        VERIFY_MATCH(scene.call("POST /api/guard/prompt", {{"text", text}}).data["warning"].toString(),
                     "git reset --hard");
        QVERIFY(scene.submit(SendPrompt{text}).ok);
        QTRY_COMPARE(scene.window.prompts.value("cart"), QStringList{text});
    }
};

const test::Registered<GuardTest> registeredGuardTest;

#include "GuardTest.moc"
