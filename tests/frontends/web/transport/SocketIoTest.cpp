#include "frontends/web/transport/socketio/EngineServer.h"
#include "support/TestMain.h"

#include <QJsonArray>

using namespace cr;
using namespace cr::socketio;
using namespace std::chrono_literals;

class SocketIoTest : public QObject
{
    Q_OBJECT

    /// The body of the answer, once there is one.
    static std::shared_ptr<QByteArray> request(EngineServer &server, const QString &sid,
                                               const QByteArray &posted = {})
    {
        const QUrlQuery query("EIO=4&transport=polling" + (sid.isEmpty() ? QString() : "&sid=" + sid));
        auto body = std::make_shared<QByteArray>();
        server.handle({.method = posted.isEmpty() ? http::Method::Get : http::Method::Post,
                       .query = query,
                       .body = posted},
                      [body](const http::Response &response) { *body = response.body; });
        return body;
    }

    static QString open(EngineServer &server)
    {
        return QJsonDocument::fromJson(request(server, {})->mid(1))["sid"].toString();
    }

    static void acceptAll(EngineServer &server)
    {
        connect(&server, &EngineServer::connected, &server,
                [](Socket *socket) { connect(socket, &Socket::joining, socket, &Socket::accept); });
    }

private slots:
    void readsAndWritesPackets()
    {
        for (const QString &text :
             QStringList{"0", R"(0{"token":"t"})", "1", R"(2["a",{"b":1}])", R"(2/admin,12["a"])", "37[]"})
            QCOMPARE(Packet::parse(text).value().toText(), text);
        const Packet packet = Packet::parse(R"(212["a"])").value();
        QCOMPARE(packet.ackId.value(), 12);
        QCOMPARE(packet.data.toArray().first().toString(), "a");
    }

    void rejectsMalformedPackets()
    {
        const QString deep = "2[\"a\"," + QString("[").repeated(5'000) + QString("]").repeated(5'001);
        for (const QString &text : QStringList{"", "x", "2", "2{}", "2[]", "2[1]", R"(2abc["a"])", "0[]",
                                               "3[]", R"(51-["a"])", deep})
            QVERIFY2(!Packet::parse(text), qPrintable(text.left(20)));
    }

    void pingsAgainAfterAPong()
    {
        EngineServer server({.pingInterval = 1ms});
        const QString sid = open(server);
        for (int round = 0; round < 2; ++round) {
            const auto polled = request(server, sid);
            QTRY_COMPARE(*polled, QByteArray("2"));
            QCOMPARE(*request(server, sid, "3"), QByteArray("ok"));
        }
    }

    void dropsAClientThatDoesNotPong()
    {
        EngineServer server({.pingInterval = 1ms, .pingTimeout = 1ms});
        acceptAll(server);
        const QString sid = open(server);
        QCOMPARE(*request(server, sid, "40"), QByteArray("ok"));
        QTRY_VERIFY(request(server, sid, "6")->contains("Session ID unknown"));
    }

    void dropsOnlyClientsThatDoNotJoin()
    {
        EngineServer server({.joinTimeout = 1ms});
        acceptAll(server);
        const QString member = open(server);
        QCOMPARE(*request(server, member, "40"), QByteArray("ok"));
        const auto polled = request(server, open(server));
        QTRY_COMPARE(*polled, QByteArray("1"));
        QCOMPARE(*request(server, member, "6"), QByteArray("ok"));
    }

    void dropsAClientThatKeepsTryingToJoin()
    {
        EngineServer server;
        int attempts = 0;
        connect(&server, &EngineServer::connected, &server, [&attempts](Socket *socket) {
            connect(socket, &Socket::joining, socket, [&attempts] { ++attempts; });
        });
        const QString sid = open(server);
        request(server, sid, QByteArray("40\x1e").repeated(500) + "40");
        QCOMPARE(attempts, 8);
        QVERIFY(request(server, sid, "6")->contains("Session ID unknown"));
    }

    void keepsANewcomerThroughAFloodFromManyAddresses()
    {
        EngineServer server;
        const QString phone = open(server);
        for (quint32 flood = 0; flood < 1'000; ++flood)
            server.handle({.method = http::Method::Get,
                           .query = QUrlQuery("EIO=4&transport=polling"),
                           .peer = QHostAddress(0x7F000002 + flood % 20)},
                          [](const http::Response &) {});
        QCOMPARE(*request(server, phone, "6"), QByteArray("ok"));
    }

    void letsStrangersPushOutOnlyEachOther()
    {
        EngineServer server;
        acceptAll(server);
        const QString member = open(server);
        QCOMPARE(*request(server, member, "40"), QByteArray("ok"));
        const QString stranger = open(server);
        for (int flood = 0; flood < 300; ++flood)
            open(server);
        QVERIFY(request(server, stranger, "6")->contains("Session ID unknown"));
        QCOMPARE(*request(server, member, "6"), QByteArray("ok"));
        QCOMPARE(*request(server, open(server), "40"), QByteArray("ok"));
    }
};

const test::Registered<SocketIoTest> registeredSocketIoTest;

#include "SocketIoTest.moc"
