#include "services/operators/TeamScene.h"
#include "support/Match.h"
#include "support/TestMain.h"

using namespace cr;
using namespace cr::test;

class SpawnTest : public QObject
{
    Q_OBJECT

    /// Sends the order twice before the first is answered, and gives the codes in the alphabet's order.
    static QStringList spawnTwice(const TeamScene &scene, const QString &task, const QString &name,
                                  const QString &id)
    {
        QStringList codes;
        for (int count = 0; count < 2; ++count)
            scene.send("POST /api/operators", {{"action", "spawn"}, {"task", task}, {"name", name}}, id,
                       [&codes](const ops::Response &reply) {
                           codes.append(reply.ok ? QString("ok") : reply.code);
                       });
        waitUntil([&codes] { return codes.size() == 2; });
        codes.sort();
        return codes;
    }

private slots:
    void startsEachOnceInTurnUpToTheLimit()
    {
        TeamScene scene({{"OPERATOR_LIMIT", "3"}});
        QCOMPARE(spawnTwice(scene, "One", "", "a"), (QStringList{"in_progress", "ok"}));
        QCOMPARE(spawnTwice(scene, "Two", "beta", ""), (QStringList{"ok", "operator_limit"}));
        QCOMPARE(scene.listed(), (QStringList{"Alpha active", "Beta background", "beta2 background"}));
        QCOMPARE(scene.window.prompts.size(), 2);
        QCOMPARE(scene.merge("Beta", "Beta").code, "bad_request");
        QCOMPARE(scene.direct("promote", "Beta").code, "bad_request");
    }

    void usesAChatThatIsStillEmptyAndSendsNothingIfItCannotBeMadeReadonly()
    {
        TeamScene scene({}, TeamScene::FirstChat::Empty);
        QVERIFY(scene.spawn("First").ok);
        VERIFY_MATCH(scene.window.prompts.value("cart").value(0), "^First");
        QCOMPARE(scene.listed(), QStringList{"Alpha active"});
        const auto sent = scene.window.prompts;
        scene.window.modes = QStringList{"agent"};
        VERIFY_MATCH(scene.spawn("Second", {{"preset", "readonly"}}).message, "mode could not be set");
        QCOMPARE(sent.size(), 1);
        QCOMPARE(scene.window.prompts, sent);
        QCOMPARE(scene.listed(), (QStringList{"Alpha active", "Beta failed"}));
    }

    void keepsTheReadonlyPresetOfAnEmptyChatThatItUses()
    {
        TeamScene scene({}, TeamScene::FirstChat::Empty);
        QVERIFY(scene.call("POST /api/guard", {{"preset", "readonly"}}).ok);
        VERIFY_MATCH(messageOf(scene.spawn("First")), "stays readonly");
        QCOMPARE(scene.listed("preset"), QStringList{"Alpha readonly"});
    }

    void keepsEveryChildWithinItsParentsPreset()
    {
        TeamScene scene;
        const ops::Response beta = scene.spawn("One", {{"preset", "full"}});
        VERIFY_MATCH(messageOf(beta), "no more than standard");
        QVERIFY(scene.spawn("Two", {{"parent", "Beta"}}).ok);
        VERIFY_MATCH(scene.call("POST /api/guard", {{"chatId", chatIdOf(beta)}, {"preset", "full"}}).message,
                     "its parent");
        QVERIFY(scene.call("POST /api/guard", {{"preset", "readonly"}}).ok);
        QCOMPARE(scene.listed("preset"), (QStringList{"Alpha readonly", "Beta readonly", "Gamma readonly"}));
    }
};

const test::Registered<SpawnTest> registeredSpawnTest;

#include "SpawnTest.moc"
