#include "frontends/mcp/McpScene.h"
#include "support/Match.h"
#include "support/TestMain.h"

using namespace cr;
using test::McpScene;

class McpServerTest : public QObject
{
    Q_OBJECT

    static QJsonObject ping() { return {{"id", 0}, {"method", "ping"}}; }
    static QString textOf(const McpScene::Reply &reply)
    {
        return reply.json()["result"]["content"][0]["text"].toString();
    }

private slots:
    void followsTheTransportsRules()
    {
        McpScene scene;
        const auto pong = scene.send(ping());
        QCOMPARE(pong.status, 200);
        QCOMPARE(pong.json().toObject(),
                 (QJsonObject{{"jsonrpc", "2.0"}, {"id", 0}, {"result", QJsonObject()}}));
        const auto noted = scene.send({{"method", "notifications/initialized"}});
        QCOMPARE(noted.status, 202);
        QCOMPARE(noted.body, "");
        QCOMPARE(scene.send({{"id", 1}, {"method", "resources/subscribe"}}).json()["error"]["code"].toInt(),
                 -32601);
        QCOMPARE(scene.sendBytes("{").status, 400);
        QCOMPARE(scene.sendBytes("[]").status, 400);
        QCOMPARE(scene.sendBytes({}, {}, "GET").status, 405);
    }

    void agreesOnAVersionThatItSpeaks()
    {
        McpScene scene;
        const auto agreedOn = [&scene](const QString &offered) {
            const QJsonObject parameters{{"protocolVersion", offered}};
            return scene.send({{"id", 0}, {"method", "initialize"}, {"params", parameters}})
                .json()["result"]["protocolVersion"]
                .toString();
        };
        QCOMPARE(agreedOn("2025-03-26"), "2025-03-26");
        QCOMPARE(agreedOn("1999-01-01"), "2025-11-25");
        QCOMPARE(scene.send(ping(), {{"MCP-Protocol-Version", "2026-07-28"}}).status, 400);
    }

    void refusesWebPagesAndStrangers()
    {
        McpScene scene;
        QCOMPARE(scene.send(ping(), {{"Origin", "http://localhost:5173"}}).status, 403);
        QCOMPARE(scene.send(ping(), {{"Origin", "null"}}).status, 403);
        QCOMPARE(scene.send(ping(), {{"Host", "rebound.test"}, {"Origin", "http://rebound.test"}}).status,
                 403);
        QCOMPARE(scene.send(ping(), {{"Authorization", ""}}).status, 401);
    }

    void servesCursorsOwnOriginAndNoLookalike()
    {
        McpScene scene;
        QCOMPARE(scene.send(ping(), {{"Origin", "vscode-file://vscode-app"}}).status, 200);
        QCOMPARE(scene.send(ping(), {{"Origin", "vscode-file://vscode-app"}, {"Authorization", ""}}).status,
                 401);
        for (const QByteArray &origin :
             QByteArrayList{"http://vscode-app", "vscode-file://vscode-app.test", "vscode-webview://page"})
            QCOMPARE(scene.send(ping(), {{"Origin", origin}}).status, 403);
    }

    void offersOnlyTheOperationsThatAreTools()
    {
        McpScene scene;
        const QJsonArray tools =
            scene.send({{"id", 1}, {"method", "tools/list"}}).json()["result"]["tools"].toArray();
        QCOMPARE(tools.size(), 1);
        QCOMPARE(tools[0]["name"].toString(), "who");
        VERIFY_MATCH(textOf(scene.call("who")), "An agent in shop");
        QCOMPARE(scene.call("GET /api/who").json()["error"]["code"].toInt(), -32602);
    }

    void limitsTheCallsOfEachProjectByItself()
    {
        McpScene scene;
        for (int count = 0; count < 120; ++count)
            VERIFY_MATCH(textOf(scene.call("who")), "An agent in shop");
        VERIFY_MATCH(textOf(scene.call("who")), "over 120 such calls");
        VERIFY_MATCH(textOf(scene.call("who", scene.integrate("blog"))), "An agent in blog");
    }
};

const test::Registered<McpServerTest> registeredMcpServerTest;

#include "McpServerTest.moc"
