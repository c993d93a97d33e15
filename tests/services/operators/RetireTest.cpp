#include "services/operators/TeamScene.h"
#include "support/Match.h"
#include "support/TestMain.h"

using namespace cr;
using namespace cr::test;

/// Merging and dismissing.
class RetireTest : public QObject
{
    Q_OBJECT

    static OutboxEntry waitingPrompt(const TeamScene &scene) { return scene.hub->outbox.entries().value(0); }

private slots:
    void keepsAnOperatorWhoseTaskShowsLateAndMergesOnceIfTheSummaryDoes()
    {
        TeamScene scene;
        scene.window.showsPrompts = false;
        VERIFY_MATCH(messageOf(scene.spawn("One")), "Beta has started. Its task has not arrived yet");
        VERIFY_MATCH(messageOf(scene.merge("Beta", "Alpha")), "is merged.*not arrived yet");
        QCOMPARE(scene.listed(), (QStringList{"Alpha active", "Beta merged"}));
        QCOMPARE(scene.window.prompts.value("cart").size(), 1);
    }

    void handsBackWhatWaitedForAPausedOperatorWhenThatIsMerged()
    {
        TeamScene scene;
        const QString chatId = chatIdOf(scene.spawn("One"));
        QVERIFY(scene.direct("pause", "Beta").ok);
        QCOMPARE(scene.submit(SendPrompt{"Later"}, chatId).code, "queued");
        QVERIFY(scene.merge("Beta", "Alpha").ok);
        QCOMPARE(waitingPrompt(scene).state, OutboxEntry::State::Failed);
        QCOMPARE(waitingPrompt(scene).text, "Later");
        QCOMPARE(scene.window.prompts.value(chatId).size(), 1);
    }

    void outlivesACrashWithItsPauseAndHandsBackWhatWaitedWhenItIsDismissed()
    {
        TeamScene scene;
        const QString chatId = chatIdOf(scene.spawn("One"));
        QVERIFY(scene.spawn("Two", {{"parent", "Beta"}}).ok);
        QVERIFY(scene.direct("pause", "Beta").ok);
        QCOMPARE(scene.submit(SendPrompt{"Later"}, chatId).code, "queued");
        scene.crashAndRestart();
        QTRY_VERIFY(waitingPrompt(scene).reason.contains("paused"));
        QCOMPARE(scene.listed(), (QStringList{"Alpha active", "Beta paused", "Gamma background"}));

        QCOMPARE(messageOf(scene.direct("dismiss", "Beta")), "Dismissed: Beta, Gamma.");
        QCOMPARE(waitingPrompt(scene).state, OutboxEntry::State::Failed);
        QCOMPARE(waitingPrompt(scene).text, "Later");
        QCOMPARE(scene.window.prompts.value(chatId).size(), 1);
    }

    void mergesTheModelsSummaryOnlyIfThatIsAllowedAndWorks_data()
    {
        QTest::addColumn<bool>("isAllowed");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("result");
        QTest::newRow("not allowed") << false << 200 << "A long answer.";
        QTest::newRow("allowed") << true << 200 << "Short.";
        QTest::newRow("the model fails") << true << 404 << "A long answer.";
    }

    void mergesTheModelsSummaryOnlyIfThatIsAllowedAndWorks()
    {
        QFETCH(bool, isAllowed);
        QFETCH(int, status);
        QFETCH(QString, result);
        TeamScene scene({{"MODEL_SUMMARIES", QVariant(isAllowed).toString()},
                         {"OPENAI_MODEL", "big"},
                         {"OPENAI_ROUTING_MODEL", "small"}});
        scene.model.server.script = {{.text = "Short.", .status = status}};
        scene.window.addAssistant(chatIdOf(scene.spawn("One")), "<p>A long answer.</p>");
        QVERIFY(scene.merge("Beta", "Alpha").ok);
        QVERIFY(scene.window.prompts.value("cart").value(0).contains("> Result: " + result + u'\n'));
        QCOMPARE(scene.model.server.sent("model"), isAllowed ? QVariantList{"big"} : QVariantList());
    }
};

const test::Registered<RetireTest> registeredRetireTest;

#include "RetireTest.moc"
