#include "services/guard/HookJudgement.h"
#include "support/Files.h"
#include "support/Match.h"
#include "support/StandInWindow.h"
#include "support/TestMain.h"

#include <QJsonArray>
#include <QTemporaryDir>

using namespace cr;

/// What the hook answers when it has only the data folder to go by.
class HookJudgementTest : public QObject
{
    Q_OBJECT

    static QJsonObject replyTo(const QString &command, const QJsonObject &fields = {},
                               const QByteArray &patterns = {})
    {
        const QTemporaryDir dataDir;
        if (!patterns.isEmpty())
            test::putFile(dataDir.filePath("policy.txt"), patterns);
        QJsonObject payload{{"hook_event_name", "beforeShellExecution"},
                            {"conversation_id", "cart"},
                            {"workspace_roots", QJsonArray{"/home/dev/shop"}},
                            {"cwd", ""},
                            {"command", command}};
        for (auto field = fields.begin(); field != fields.end(); ++field)
            payload.insert(field.key(), field.value());
        const HookEvent event = HookEvent::fromPayload(payload);
        return hook_reply::byRisk(
            event, judgeHookEvent(event, PolicyFiles(dataDir.path()), test::posixFolder({}).distribution));
    }

private slots:
    void deniesWhatIsBlocked()
    {
        const QJsonObject twoRoots{{"workspace_roots", QJsonArray{"/home/dev/shop", "/srv/blog"}}};
        for (const QJsonObject &reply :
             {replyTo("sudo rm -fr /"), replyTo("bash -c \"rm -r ~\" # é"), replyTo("rm -rf ."),
              replyTo("rm -rf ..", {{"cwd", "/home/dev/shop/src"}}), replyTo("rm -rf /srv/blog", twoRoots)}) {
            QCOMPARE(reply.keys(), (QStringList{"agent_message", "permission", "user_message"}));
            QCOMPARE(reply["permission"].toString(), "deny");
            VERIFY_MATCH(reply["user_message"].toString(), R"(^CursorRemote blocked this\. \w)");
        }
    }

    void asksAboutWhatIsRisky()
    {
        for (const QString &command : QStringList{"git push --force", "echo \"unclosed"})
            QVERIFY2(replyTo(command)["permission"] == "ask", qPrintable(command));
        QCOMPARE(replyTo("rm -rf .", {{"cwd", "/home/dev/shop/docs"}}),
                 (QJsonObject{{"permission", "ask"},
                              {"user_message", "CursorRemote: Deletes a folder and everything in it."}}));
    }

    void deniesChangesWhileThePresetsCannotBeReadAndSaysWhy()
    {
        const QTemporaryDir dataDir;
        test::putFile(dataDir.filePath("presets.json"), "");
        for (const QJsonObject &payload :
             {QJsonObject{{"hook_event_name", "beforeShellExecution"}, {"command", "git commit -m a"}},
              QJsonObject{{"hook_event_name", "preToolUse"}, {"tool_name", "Write"}}}) {
            const Risk risk =
                judgeHookEvent(HookEvent::fromPayload(payload), PolicyFiles(dataDir.path()), {});
            QCOMPARE(risk.level, Risk::Level::Block);
            VERIFY_MATCH(risk.reason, R"(presets\.json)");
        }
    }

    void passesTheRest()
    {
        for (const QString &command : QStringList{"npm test", "echo \"rm -rf /\"", ""})
            QCOMPARE(replyTo(command), (QJsonObject{{"permission", "allow"}}));
    }

    void asksAboutEveryCommandWhileThePatternsCannotAllBeReadAndSaysWhy()
    {
        const QByteArray patterns = "block ^helm\r\nblock caf\xE9\r\n";
        QCOMPARE(replyTo("helm list", {}, patterns)["permission"].toString(), "deny");
        const QJsonObject reply = replyTo("echo café", {}, patterns);
        QCOMPARE(reply["permission"].toString(), "ask");
        VERIFY_MATCH(reply["user_message"].toString(),
                     R"(Line 2 of .*policy\.txt is not UTF-8 text; save the file as UTF-8)");
    }
};

const test::Registered<HookJudgementTest> registeredHookJudgementTest;

#include "HookJudgementTest.moc"
