#include "support/Match.h"
#include "support/ModelScene.h"
#include "support/TestMain.h"
#include "support/Wait.h"

using namespace cr;
using Steps = QList<test::ModelStep>;

class ClientTest : public QObject
{
    Q_OBJECT

    static constexpr char wholeAnswer[] = "Fix src/cart.js für die Kasse 🛒";

    /// The answer, or what is said in its place.
    QString ask(test::ModelScene &scene, const Steps &steps)
    {
        scene.server.script = steps;
        const auto answer = test::waitForReply<Result<QString>>([&](const auto &reply) {
            scene.client.ask(this, {llm::Tier::Routing, "Tidy this.", "so um fix src/cart.js please"}, reply);
        });
        return answer ? *answer : answer.error().code + ": " + answer.error().message;
    }

private slots:
    void streamsFromTheCheapTierAndTriesAgainWhereThatMayHelp_data()
    {
        QTest::addColumn<Steps>("failures");
        QTest::addColumn<QVariantList>("streams");
        QTest::newRow("no failure") << Steps() << QVariantList{true};
        QTest::newRow("busy") << Steps{{.status = 429, .header = "Retry-After: 1"}, {.status = 503}}
                              << QVariantList{true, true, true};
        QTest::newRow("cannot stream") << Steps{{.status = 400}} << QVariantList{true, false};
        QTest::newRow("cut") << Steps{{.text = "Fix src", .isCut = true}} << QVariantList{true, false};
        QTest::newRow("not JSON") << Steps{{.raw = "data: {\"choices\": [\n\n"}} << QVariantList{true, false};
    }

    void streamsFromTheCheapTierAndTriesAgainWhereThatMayHelp()
    {
        QFETCH(Steps, failures);
        QFETCH(QVariantList, streams);
        test::ModelScene scene({{"OPENAI_ROUTING_MODEL", "small"}});
        QCOMPARE(ask(scene, failures + Steps{{.text = wholeAnswer}}), QString(wholeAnswer));
        QCOMPARE(scene.server.sent("stream"), streams);
        QCOMPARE(scene.server.sent("model"), QVariantList(streams.size(), QString("small")));
    }

    void namesTheCauseOfAFailure_data()
    {
        QTest::addColumn<Steps>("steps");
        QTest::addColumn<QString>("words");
        QTest::newRow("500") << Steps(3, {.status = 500}) << R"(answered 500 \(Scripted\)\. Try again later)";
        QTest::newRow("long pause") << Steps{{.status = 429, .header = "Retry-After: 3600"}}
                                    << "answered 429";
        QTest::newRow("redirect") << Steps{{.status = 307, .header = "Location: /v1/chat/completions"}}
                                  << "answered 307";
        QTest::newRow("too long") << Steps{{.text = wholeAnswer, .finish = "length"}} << "no whole answer";
    }

    void namesTheCauseOfAFailure()
    {
        QFETCH(Steps, steps);
        QFETCH(QString, words);
        test::ModelScene scene;
        VERIFY_MATCH(ask(scene, steps), "^model_failed: .*" + words);
        QCOMPARE(scene.server.requests.size(), steps.size());
    }

    void givesUpOnASilentServer()
    {
        test::ModelScene scene({{"MODEL_TIMEOUT_S", "1"}});
        VERIFY_MATCH(ask(scene, {{.hangs = true}}), "^model_failed: .*silent for too long");
    }
};

const test::Registered<ClientTest> registeredClientTest;

#include "ClientTest.moc"
