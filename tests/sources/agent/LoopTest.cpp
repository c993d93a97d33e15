#include "sources/agent/AgentScene.h"
#include "support/Match.h"
#include "support/TestMain.h"

using namespace cr;
using namespace cr::test;

class LoopTest : public QObject
{
    Q_OBJECT

    static constexpr char cartTest[] = "node cart.test.js";

    static ModelStep shell(const QString &command) { return call({"run_shell", {{"command", command}}}); }

    static ModelStep fix()
    {
        return call({"replace_exact_text",
                     {{"path", "cart.js"}, {"old_text", "sum - price"}, {"new_text", "sum + price"}}});
    }

    static QJsonObject passes(const QString &command)
    {
        return {{"type", "shell_exit_zero"}, {"command", command}};
    }

    static Variables rounds(int count) { return {{"AGENCY_MAX_EXECUTION_ROUNDS", QString::number(count)}}; }

private slots:
    void letsNoOtherCommandLaterPlanOrVerifierOverruleAFailedCommand()
    {
        AgentScene scene;
        const QString lastLine =
            test::isWindows ? QString(" | Select-Object -Last 1") : QString(" | tail -1");
        const ModelStep easy = plan({"shell_exit_zero"});
        const auto run = scene.task({easy, shell(QString(cartTest) + lastLine), shell("echo ok"), done(),
                                     plan({"read_only_answer"}), done(), easy, shell("echo ok"), done()},
                                    rounds(3));
        QCOMPARE(run.statuses, (QStringList{"FAIL", "FAIL", "FAIL"}));
        QVERIFY2(scene.model.server.requests.size() == 9, "The verifier must not even be asked");
    }

    void wantsAPassingCommandAfterTheLastEditAndTakesNoCheckBack()
    {
        AgentScene scene;
        const ModelStep approval{R"({"status": "PASS", "summary": "Looks good"})"};
        const auto run = scene.task({plan({"shell_exit_zero"}), shell("echo ok"), fix(), done(), approval,
                                     plan({"read_only_answer"}), done(), approval},
                                    rounds(2));
        QCOMPARE(run.statuses, (QStringList{"FAIL", "FAIL"}));
        QCOMPARE(run.verdicts[1]["missingChecks"].toArray(),
                 QJsonArray{"A command passes after the last edit"});
    }

    void countsAChangeByACommandAsAnEdit()
    {
        AgentScene scene;
        const auto run = scene.task(
            {plan({passes(cartTest)}), fix(), shell(cartTest), shell("git checkout -q ."), done()});
        VERIFY_MATCH(run.results.value(1), "^Exit code 0");
        QCOMPARE(run.statuses, QStringList{"FAIL"});
    }

    void keepsTheDefaultChecksForLaterRounds()
    {
        AgentScene scene;
        const ModelStep cutOff{.text = R"({"planMarkdown": "First", )", .finish = "length"};
        const auto run =
            scene.task({cutOff, done(), done(), plan({"read_only_answer"}), done()}, rounds(2), "Fix it");
        QCOMPARE(run.verdicts.size(), 2);
        for (const QJsonObject &verdict : run.verdicts)
            QCOMPARE(verdict["missingChecks"].toArray(), QJsonArray{"Files have changed"});
    }

    void letsNamedCommandsWriteTheirReportsAndTrustsNoOtherWhereThereIsNoGit()
    {
        AgentScene scene;
        const QString one = "node -p process.pid > one.log";
        const QString two = "node -p process.pid > two.log";
        const QList<ModelStep> steps{plan({passes(one), passes(two)}), shell(one), shell(two)};
        QCOMPARE(scene.task(steps + QList{done()}).statuses, QStringList{"PASS"});
        scene.shell("rm -rf .git");
        QCOMPARE(scene.task(steps + QList{shell("echo 1 > cart.js"), done()}).statuses, QStringList{"FAIL"});
    }

    void givesAVerifierAtAnotherAddressNoneOfTheMainKey()
    {
        AgentScene scene;
        StandInModel verifier;
        const auto run =
            scene.task({plan({"diff_present"}), done()}, {{"VERIFIER_BASE_URL", verifier.url()}});
        QCOMPARE(run.statuses, QStringList{"FAIL"});
        QCOMPARE(verifier.faults, QStringList{"Incorrect API key provided: "});
    }

    void asksTheVerifiersOwnModelWhyACheckIsUnmetAndStopsIfThereIsNoWayOn()
    {
        AgentScene scene;
        StandInModel verifier("other-key");
        verifier.script = {{R"({"status":"FAIL","nextAction":"Write it"})"},
                           {"```json\n{\"status\":\"BLOCKED\",\"summary\":\"No data\"}\n```"}};
        const ModelStep wanted = plan({artifactExists("report.md")});
        const auto run = scene.task({wanted, done(), wanted, done()}, {{"AGENCY_MAX_EXECUTION_ROUNDS", "3"},
                                                                       {"VERIFIER_BASE_URL", verifier.url()},
                                                                       {"VERIFIER_API_KEY", "other-key"},
                                                                       {"VERIFIER_MODEL", "judge"}});
        QCOMPARE(run.statuses, (QStringList{"FAIL", "BLOCKED"}));
        QCOMPARE(run.verdicts[0]["nextAction"].toString(), "Write it");
        QCOMPARE(verifier.sent("model"), QVariantList(2, QString("judge")));
    }

    void fallsBackToTheDefaultChecksForAMalformedPlan()
    {
        AgentScene scene;
        const auto checksOf = [&scene](const ModelStep &answer, const QString &prompt) {
            return scene.task({answer, done()}, {}, prompt).firstChecks;
        };
        QCOMPARE(checksOf({"I would start by {"}, "Where is the total?"), QStringList{"There is an answer"});
        QCOMPARE(checksOf(plan({"trust_me"}), "Fix the total"), QStringList{"Files have changed"});
        QCOMPARE(checksOf(plan({}), "Sum up sales.csv"),
                 (QStringList{"There is an answer", "A Python script passes after the last edit"}));
    }

    void keepsToTheBudgetWithoutPartingACallFromItsResultOrForgettingTheTask()
    {
        Files files = shopFiles();
        files.insert("long.txt", QByteArray("A line of some length.\n").repeated(400));
        AgentScene scene(files);
        QList<ModelStep> steps{plan({"read_only_answer"})};
        for (const int count : {1, 2, 1, 6, 1, 3})
            steps.append({.calls = QList<ModelCall>(count, {"read_file", {{"path", "long.txt"}}})});
        const auto run =
            scene.task(steps + QList{done()},
                       {{"AGENCY_CONTEXT_TOKEN_BUDGET", "3000"}, {"AGENCY_CONTEXT_RESERVE_TOKENS", "500"}},
                       "Count the zebras");
        QCOMPARE(run.statuses, QStringList{"PASS"});
        const QList<QJsonObject> &requests = scene.model.server.requests;
        for (const QJsonObject &request : requests) {
            QStringList texts;
            for (const QJsonValue message : request["messages"].toArray())
                texts.append(message["content"].toString());
            QVERIFY(texts.join("").size() + texts.size() * 7 * 4 <= qsizetype{2'500} * 4);
            QVERIFY(!texts.filter("Count the zebras").isEmpty());
        }
        VERIFY_MATCH(requests.last()["messages"][1]["content"].toString(),
                     R"((?ms)^A summary of what came before:\n.*^tool: long\.txt)");
    }

    void takesArksSettingsWhereOpenAisAreNotSet()
    {
        AgentScene scene;
        const auto run =
            scene.task({plan({"read_only_answer"}), done()}, {{"OPENAI_BASE_URL", ""},
                                                              {"OPENAI_API_KEY", "not-for-ark"},
                                                              {"ARK_BASE_URL", scene.model.server.url()},
                                                              {"ARK_API_KEY", StandInModel::usualKey},
                                                              {"ARK_ENDPOINT_ID", "ep-1"}});
        QCOMPARE(run.statuses, QStringList{"PASS"});
        QCOMPARE(scene.model.server.sent("model").first().toString(), "ep-1");
    }
};

const test::Registered<LoopTest> registeredLoopTest;

#include "LoopTest.moc"
