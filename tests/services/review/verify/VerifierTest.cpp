#include "VerifyScene.h"
#include "support/TestMain.h"

using namespace cr;
using test::VerifyScene;

class VerifierTest : public QObject
{
    Q_OBJECT

    /// Less than the pause after which a watched folder is read anyway.
    static constexpr int patienceMs = 25'000;

private slots:
    void initTestCase()
    {
        if (test::isWindows)
            QSKIP("Its checks are written for bash");
    }

    void failsIfAnyStepFails_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *name, const char *command, const char *expected) {
            QTest::newRow(name) << QString::fromUtf8(command) << QString::fromUtf8(expected);
        };
        row("lines", "echo a\n(exit 3)\necho b", "3 a");
        row("semicolon", "false; echo \"exit: $?\"", "1");
        row("pipe", "(exit 3) | cat\necho b", "3");
        row("chain", "(exit 3) && echo a\necho b", "3");
        row("chain and comment", "(exit 3) && # x; y\n echo a # z\necho b", "3");
        row("chain in a loop", "for n in 1 2; do [ $n = 2 ] && echo a; echo b; done", "1");
        row("negation", "! true; echo b", "1");
        row("substitution", "x=$(false; true); echo b", "1");
        row("background", "(exit 3) & sleep 0.1 & wait; echo b", "3");
        row("background, ended early", "(exit 3) & while kill -0 $! 2>&-; do sleep 0.02; done; wait", "3");
        row("a server that it ends", "sleep 60 & echo a; kill $!; wait 2>&-", "0 a");
        row("handled", "false && echo a || echo b; if false && true; then echo c; else echo d; fi", "0 b d");
        row("text", "true && echo 'a; b' c\\;d \\\n e\ncat <<E\nf; $#\nE\ncase g in g) echo g;; esac",
            "0 a; b c;d e f; 0 g");
    }

    void failsIfAnyStepFails()
    {
        QFETCH(QString, command);
        QFETCH(QString, expected);
        const VerifyScene scene;
        scene.verify(command);
        const QJsonObject verdict = scene.verdict();
        QCOMPARE(QString("%1 %2")
                     .arg(verdict["exitCode"].toInt(-1))
                     .arg(verdict["output"].toString())
                     .simplified(),
                 expected);
    }

    void isOutdatedByAnyonesChange_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("change");
        const auto row = [](const char *name, const QString &before, const QString &change) {
            QTest::newRow(name) << before << change;
        };
        row("an edit", ":", "echo 21 >>cart.js");
        row("deep down", "mkdir -p a/b; echo 1 >a/b/c", "echo 2 >a/b/c");
        row("in a folder that was empty", "mkdir -p a/b", "touch a/b/c");
        row("the folder goes", ":", "rm -rf \"$PWD\"");
        row("no repository", "rm -rf .git", "echo 21 >>cart.js");
    }

    void isOutdatedByAnyonesChange()
    {
        QFETCH(QString, before);
        QFETCH(QString, change);
        VerifyScene scene;
        scene.project.run(before);
        QCOMPARE(scene.verify("false"), "FAIL");
        // A refusal of the second follows a fresh look, so from here on only the system's news can tell.
        scene.call("POST /api/verify/evidence");
        scene.call("POST /api/verify/evidence");
        scene.project.run(change);
        QTRY_COMPARE_WITH_TIMEOUT(scene.status(), "FAIL, outdated", patienceMs);
        scene.restart();
        QCOMPARE(scene.status(), "FAIL, outdated");
    }

    void holdsThroughARestartOnlyIfTheFilesDo()
    {
        VerifyScene scene;
        scene.project.run("echo 21 >>cart.js");
        QCOMPARE(scene.verify("true"), "PASS");
        QCOMPARE(scene.verdict()["age"].toString(), "just now");
        scene.stop();
        scene.project.run("git commit -qam More; touch tax.js; echo 1 >.env");
        scene.start();
        QCOMPARE(scene.status(), "PASS");
        scene.stop();
        scene.project.run("echo 22 >>cart.js");
        scene.start();
        QVERIFY(scene.verifier->latest("cart")->isOutdated);
        QCOMPARE(scene.status(), "PASS, outdated");
        QCOMPARE(scene.verdict()["note"].toString(), "The files have changed since.");
    }

    void isOutdatedByAChangeWhileItRuns()
    {
        const VerifyScene scene;
        scene.beginHeld();
        scene.project.run("echo 21 >>cart.js");
        QCOMPARE(scene.release(), "PASS, outdated");
        QVERIFY(scene.verdict()["note"].toString().contains("cart.js"));
    }

    void namesTheFilesThatTheCheckMakes()
    {
        const VerifyScene scene;
        for (int run = 0; run < 2; ++run) {
            QCOMPARE(scene.verify("echo ran >>report.txt"), "PASS");
            QVERIFY(scene.verdict()["note"].toString().contains("report.txt"));
        }
        scene.project.run("touch new.js");
        QCOMPARE(scene.verify("echo formatted >>new.js"), "PASS, outdated");
    }

    void masksSecretsInTheOutput()
    {
        const VerifyScene scene;
        scene.project.run("echo PGPASSWORD=hunter2-x9Qv >.env");
        scene.verify("cat .env");
        QCOMPARE(scene.verdict()["output"].toString(), "PGPASSWORD=[hidden-secret]");
    }

    void saysNothingOfAnotherFolder()
    {
        VerifyScene scene;
        QCOMPARE(scene.verify("true"), "PASS");
        scene.project.run("git worktree add -q ~/tree");
        scene.window.addChat("cart", scene.project.home.filePath("tree"));
        QCOMPARE(scene.status(), "PASS, outdated");
    }

    void sendsNoOutdatedFailure()
    {
        VerifyScene scene;
        QCOMPARE(scene.verify("false"), "FAIL");
        scene.project.run("echo 21 >>cart.js");
        QCOMPARE(scene.tap(Action::Type::Approve).code, "stale");
        QCOMPARE(scene.cards(), QStringList());

        QCOMPARE(scene.verify("false"), "FAIL");
        scene.project.run("echo 22 >>cart.js");
        QCOMPARE(scene.call("POST /api/verify/evidence").code, "stale");

        QCOMPARE(scene.verify("false"), "FAIL");
        scene.hub->outbox.holdPromptsFor({"cart"});
        QVERIFY(scene.call("POST /api/verify/evidence").ok);
        QCOMPARE(scene.hub->outbox.entries().size(), 1);
        scene.project.run("echo 23 >>cart.js");
        QTRY_VERIFY_WITH_TIMEOUT(scene.hub->outbox.entries().isEmpty(), patienceMs);
        QVERIFY(scene.window.prompts.isEmpty());
    }

    void refusesToSendTheEvidenceTwice()
    {
        VerifyScene scene;
        scene.verify("false");
        QVERIFY(scene.call("POST /api/verify/evidence").ok);
        QVERIFY(scene.call("POST /api/verify/evidence").message.contains("sent to the agent before"));
        test::waitUntil([&scene] { return scene.hub->outbox.entries().isEmpty(); });
        scene.restart();
        QCOMPARE(scene.call("POST /api/verify/evidence").code, "stale");
        QCOMPARE(scene.call("GET /api/verify").data["canSendEvidence"], QJsonValue(false));
        QCOMPARE(scene.cards(), QStringList());
        QCOMPARE(scene.window.prompts["cart"].size(), 1);
    }

    void bringsTheCardBackUnlessItWasDismissed()
    {
        VerifyScene scene;
        scene.verify("false");
        scene.restart();
        QCOMPARE(scene.status(), "FAIL");
        QCOMPARE(scene.cards(), QStringList{"FAIL: false exited with 1"});
        QVERIFY(scene.tap(Action::Type::Reject).ok);
        scene.restart();
        QCOMPARE(scene.status(), "FAIL");
        QCOMPARE(scene.cards(), QStringList());
    }

    void saysThatACheckWasInterrupted()
    {
        VerifyScene scene;
        QCOMPARE(scene.verify("true"), "PASS");
        scene.beginHeld();
        // The older verdict is outdated meanwhile, which must not bring it back either.
        scene.project.run("echo 21 >>cart.js");
        scene.call("POST /api/verify/evidence");
        scene.restart();
        QCOMPARE(scene.status(), "INTERRUPTED");
        QCOMPARE(scene.call("POST /api/verify/evidence").code, "stale");
    }

    void cancelsACheckThatRunsOrWaits()
    {
        VerifyScene scene;
        scene.window.addChat("other", scene.project.root);
        scene.beginHeld();
        const QJsonValue command = scene.call("GET /api/verify").data["command"];
        QVERIFY(scene.call("POST /api/verify", {{"chatId", "other"}, {"command", command}}).ok);
        QVERIFY(scene.call("POST /api/verify/cancel", {{"chatId", "other"}}).ok);
        QCOMPARE(scene.verifier->chatsBeingVerified(), QStringList{"cart"});
        QVERIFY(scene.call("POST /api/verify/cancel").ok);
        QCOMPARE(scene.statusAtEnd(), "CANCELLED");
        QCOMPARE(scene.cards(), QStringList());
        QCOMPARE(scene.call("POST /api/verify/cancel").code, "stale");
    }

    void endsADaemonThatTheCheckStarts()
    {
        const VerifyScene scene;
        QCOMPARE(scene.verify("setsid sh -c 'echo $$ >~/pid; exec sleep 30' >&- 2>&- &\n"
                              "until [ -s ~/pid ]; do sleep 0.02; done; cat ~/pid"),
                 "PASS");
        // A process that has ended has no command line.
        const QString script = "cat /proc/" + scene.verdict()["output"].toString() + "/cmdline || true";
        QTRY_COMPARE(test::runShellScript(scene.project.root, script), QByteArray());
    }
};

const test::Registered<VerifierTest> registeredVerifierTest;

#include "VerifierTest.moc"
