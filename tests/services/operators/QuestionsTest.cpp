#include "services/operators/TeamScene.h"
#include "support/TestMain.h"

using namespace cr;
using namespace cr::test;
using namespace std::chrono_literals;

/// An agent's question outlasts its call.
class QuestionsTest : public QObject
{
    Q_OBJECT

    struct Scene : TeamScene {
        AgentQuestions questions{drive->decisions,
                                 hub->roster,
                                 drive->runner,
                                 *storage.database,
                                 {.maxWait = 1ms, .nextCallWithin = 1ms}};
        QObject connection;

        /// Asks for a longer wait than the test would last.
        QJsonValue ask()
        {
            ops::Call asking{.actor = phone(), .arguments = {{"wait_seconds", 280}}};
            asking.connection = &connection;
            const auto resolve = [](const Action &, const QString &typed, const ops::Reply &conclude) {
                conclude(QJsonObject{{"answer", typed}});
            };
            const auto asPrompt = [](const QJsonValue &result) {
                return "Late: " + result["answer"].toString();
            };
            const Decisions::UserQuestion question{
                {"shop"}, "cart", "Which store?", {{"Write", Action::Type::Other, "reply"}}};
            return waitForReply<ops::Response>(
                       [&](const auto &reply) { questions.ask(question, asking, resolve, reply, asPrompt); })
                .data;
        }
    };

private slots:
    void sendsAnAnswerThatNoCallFetchesAsOnePrompt()
    {
        Scene scene;
        scene.window.setStatus("cart", AgentStatus::Generating);
        QCOMPARE(scene.ask()["status"].toString(), "waiting");
        QVERIFY(scene.press("Write", "Redis").ok);
        scene.window.setStatus("cart", AgentStatus::Idle);
        QTRY_COMPARE(scene.window.prompts.value("cart"), QStringList{"Late: Redis"});
        QCOMPARE(scene.ask()["status"].toString(), "waiting");
        QCOMPARE(scene.window.prompts.value("cart").size(), 1);
    }

    void keepsAnAnswerForTheNextCallWhileItsAgentWorks()
    {
        Scene scene;
        scene.window.setStatus("cart", AgentStatus::Generating);
        for (int count = 0; count < 2; ++count)
            QCOMPARE(scene.ask()["status"].toString(), "waiting");
        QCOMPARE(scene.hub->inbox.requests().size(), 1);
        QVERIFY(scene.press("Write", "Redis").ok);
        QCOMPARE(scene.ask()["answer"].toString(), "Redis");
        QCOMPARE(scene.window.prompts.value("cart"), QStringList());
    }
};

const test::Registered<QuestionsTest> registeredQuestionsTest;

#include "QuestionsTest.moc"
