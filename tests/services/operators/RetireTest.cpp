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

    void mergesTheWholeAnswerWithItsCodeAndLinks()
    {
        TeamScene scene;
        const QString chatId = chatIdOf(scene.spawn("One"));
        const QString longProse(9'000, u'x');
        scene.window.addAssistant(chatId, "<p>Use <code>a &lt; b</code>, as <a "
                                          "href=\"https://example.test/?a=1&amp;b=2\">this</a> says.</p>");
        scene.window.addElement(
            chatId, assistant("code",
                              "<p>So:</p>\n<pre data-code-block=\"0\"></pre>\n<p>Then:</p>\n<ol "
                              "start=\"2\"><li>run</li>\n<li>ship</li></ol>",
                              {{"if (a) {\n    b(\"```\");\n}", "js"},
                               {.filename = "a.js", .diffLines = {{"rem", "old"}, {"add", "new"}}}}));
        scene.window.addAssistant(chatId, "<table><tbody><tr><td>a</td>\t<td>1</td></tr>\n<tr><td>b</"
                                          "td>\t<td>2</td></tr></tbody></table>\n<p>" +
                                              longProse + "</p>");
        QVERIFY(scene.merge("Beta", "Alpha").ok);
        const QString result = scene.window.prompts.value("cart")
                                   .value(0)
                                   .section("Result: ", 1)
                                   .section("\n\n", 0, 0)
                                   .replace("\n> ", "\n");
        QCOMPARE(result, "Use `a < b`, as [this](https://example.test/?a=1&b=2) says.\n\n"
                         "So:\n\n````js\nif (a) {\n    b(\"```\");\n}\n````\n\nThen:\n\n2. run\n3. ship\n\n"
                         "a.js:\n```diff\n-old\n+new\n```\n\n| a | 1 |\n| b | 2 |\n\n" +
                             longProse);
    }

    void asksBeforeItMergesOneThatStillWorks()
    {
        TeamScene scene;
        scene.window.setStatus(chatIdOf(scene.spawn("One")), AgentStatus::Generating);
        for (int count = 0; count < 2; ++count)
            VERIFY_MATCH(scene.merge("Beta", "Alpha").message, "Beta is still working, so it was not merged");
        QCOMPARE(scene.hub->inbox.requests().size(), 1);
        QVERIFY(scene.press("Keep it").ok);
        QCOMPARE(scene.listed(), (QStringList{"Alpha active", "Beta background"}));
        QCOMPARE(scene.window.prompts.value("cart"), QStringList());

        QVERIFY(!scene.merge("Beta", "Alpha").ok);
        QVERIFY(scene.press("Merge now").ok);
        QTRY_COMPARE(scene.listed(), (QStringList{"Alpha active", "Beta merged"}));
        VERIFY_MATCH(scene.window.prompts.value("cart").value(0), "It had not finished");
    }

    void stopsAskingAboutAMergeOnceItsOperatorHasRetired()
    {
        TeamScene scene;
        const QString chatId = chatIdOf(scene.spawn("One"));
        scene.window.setStatus(chatId, AgentStatus::RunningTool);
        QVERIFY(!scene.merge("Beta", "Alpha").ok);
        scene.window.setStatus(chatId, AgentStatus::Idle);
        QVERIFY(scene.merge("Beta", "Alpha").ok);
        QCOMPARE(scene.hub->inbox.requests().size(), 0);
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
