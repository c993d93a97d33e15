#include "libs/http/LoopbackListener.h"
#include "libs/http/Server.h"
#include "support/TestMain.h"

#include <QOperatingSystemVersion>
#include <QSignalSpy>
#include <QTcpServer>
#include <QTcpSocket>

using namespace cr;
using namespace std::chrono_literals;

class GuardTest : public QObject, private http::Handler
{
    Q_OBJECT

    QList<http::Respond> m_held;
    std::vector<std::unique_ptr<QWebSocket>> m_upgraded;
    std::function<void(bool)> m_trustLast;
    std::unique_ptr<http::Server> m_server;

    bool trusts(const QUrl &target) const override { return target.query() == "member"; }
    void handle(const http::Request &request, http::Respond respond) override
    {
        if (request.path == "/hold")
            m_held.append(respond);
        else if (request.path == "/large")
            respond(http::Response::text(QByteArray(20'000'000, 'x') + "the end"));
        else if (request.path == "/cached")
            respond(http::Response{304});
        else
            respond(http::Response::text("got " + request.body));
    }
    std::optional<http::Response> refuseUpgrade(const http::Request &request) override
    {
        return request.path == "/closed" ? std::optional(http::Response::text("not here", 403))
                                         : std::nullopt;
    }
    void takeWebSocket(http::Upgraded upgraded) override
    {
        m_trustLast = std::move(upgraded.setTrusted);
        m_upgraded.push_back(std::move(upgraded.socket));
    }

    void serve(const http::Limits &limits)
    {
        m_server = std::make_unique<http::Server>(static_cast<http::Handler &>(*this), limits);
        QVERIFY(m_server->listen(QHostAddress::LocalHost, 0));
    }

    std::unique_ptr<QTcpSocket> send(const QByteArray &bytes, const QString &from = "127.0.0.1")
    {
        auto socket = std::make_unique<QTcpSocket>();
        socket->bind(QHostAddress(from));
        socket->connectToHost(QHostAddress::LocalHost, m_server->port());
        socket->write(bytes);
        return socket;
    }

    static bool isClosed(const QTcpSocket &socket)
    {
        return socket.state() == QAbstractSocket::UnconnectedState;
    }

private slots:
    void cleanup()
    {
        m_held.clear();
        m_upgraded.clear();
        m_server.reset();
    }

    void ownsItsPortOnLoopbackWhenOnTheWildcard()
    {
        if (QOperatingSystemVersion::currentType() != QOperatingSystemVersion::Windows)
            QSKIP("Only Windows lets two programs listen there");
        QTcpServer other;
        QVERIFY(other.listen(QHostAddress::LocalHost));
        const quint16 port = other.serverPort();
        serve({});
        QCOMPARE(m_server->listen(QHostAddress::AnyIPv4, port).error().code, http::failure::portInUse);

        other.close();
        QVERIFY(m_server->listen(QHostAddress::AnyIPv4, port));
        QVERIFY(!other.listen(QHostAddress::LocalHost, port));
        const auto client = send("GET / HTTP/1.1\r\nHost: a\r\n\r\n");
        QTRY_VERIFY(client->peek(20).startsWith("HTTP/1.1 200"));
        m_server->close();
        QVERIFY(!send({})->waitForConnected());
    }

    // Only Windows itself takes both listeners on one port, so here they have a port each.
    void guardsWhatTheLoopbackListenerHandsOver()
    {
        http::GuardedListener wildcard({}, *this);
        http::LoopbackListener loopback(wildcard);
        QVERIFY(wildcard.listen(QHostAddress::LocalHost) && loopback.listen(QHostAddress::LocalHost));
        const QSignalSpy announced(&wildcard, &QTcpServer::newConnection);
        QTcpSocket client;
        client.connectToHost(QHostAddress::LocalHost, loopback.serverPort());
        QTRY_VERIFY(wildcard.hasPendingConnections());
        QCOMPARE(announced.size(), 1);
        QVERIFY(wildcard.guardOf(QHostAddress::LocalHost, client.localPort()));
    }

    void refusesBadHeads_data()
    {
        QTest::addColumn<QByteArray>("headers");
        QTest::addColumn<QByteArray>("status");
        QTest::newRow("long") << "X: " + QByteArray(250, 'x') << QByteArray("431");
        QTest::newRow("large body") << QByteArray("content-LENGTH: 101") << QByteArray("413");
        QTest::newRow("chunked") << QByteArray("Transfer-Encoding: chunked") << QByteArray("411");
        QTest::newRow("negative length") << QByteArray("Content-Length: -1") << QByteArray("400");
        QTest::newRow("two lengths") << QByteArray("Content-Length: 1\r\nContent-Length: 2")
                                     << QByteArray("400");
        QTest::newRow("folded") << QByteArray("X: y\r\n z") << QByteArray("400");
    }

    void refusesBadHeads()
    {
        QFETCH(QByteArray, headers);
        QFETCH(QByteArray, status);
        serve({.headBytes = 200, .strangerBodyBytes = 100});
        const auto socket = send("GET / HTTP/1.1\r\nHost: a\r\n\r\n");
        QTRY_VERIFY(socket->peek(999).endsWith("got "));
        socket->readAll();
        socket->write("POST / HTTP/1.1\r\n" + headers + "\r\n\r\n");
        QTRY_VERIFY(isClosed(*socket));
        QCOMPARE(socket->readAll().mid(9, 3), status);
    }

    void checksAHeadThatComesInPieces_data()
    {
        QTest::addColumn<QByteArray>("rest");
        QTest::addColumn<QByteArray>("expected");
        QTest::newRow("good") << QByteArray("gth: 2\r\n\r\nhi") << QByteArray("got hi");
        QTest::newRow("too large") << QByteArray("gth: 999\r\n\r\n") << QByteArray(" 413 ");
    }

    void checksAHeadThatComesInPieces()
    {
        QFETCH(QByteArray, rest);
        QFETCH(QByteArray, expected);
        serve({.strangerBodyBytes = 100});
        const auto socket = send("POST / HTTP/1.1\r\nHost: a\r\nContent-Len");
        // Once a later connection has been answered, the first piece has been read.
        const auto later = send("GET / HTTP/1.1\r\nHost: a\r\n\r\n");
        QTRY_VERIFY(later->bytesAvailable() > 0);
        socket->write(rest);
        QTRY_VERIFY(socket->peek(999).contains(expected));
    }

    void dropsSilentAndSlowPeersButNotHeldOrUpgradedOnes()
    {
        serve({.requestDeadline = 500ms});
        const auto held = send("GET /hold HTTP/1.1\r\nHost: a\r\n\r\n");
        QWebSocket upgraded;
        upgraded.open(QUrl(QString("ws://127.0.0.1:%1/").arg(m_server->port())));
        QTRY_VERIFY(m_held.size() == 1 && m_upgraded.size() == 1);

        const auto silent = send("");
        const auto slow = send("POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 5\r\n\r\nhi");
        QTRY_VERIFY(isClosed(*silent) && isClosed(*slow));

        m_held.first()(http::Response::text("late"));
        QTRY_VERIFY(held->peek(999).endsWith("late"));
        const QSignalSpy received(&upgraded, &QWebSocket::textMessageReceived);
        m_upgraded.front()->sendTextMessage("still here");
        QTRY_COMPARE(received.size(), 1);
    }

    void keepsAnIdleConnectionPastTheRequestDeadline()
    {
        serve({.requestDeadline = 300ms});
        const auto idle = send("GET /hold HTTP/1.1\r\nHost: a\r\n\r\n");
        QTRY_COMPARE(m_held.size(), 1);
        m_held.first()(http::Response::text("late"));
        QTRY_VERIFY(idle->peek(999).endsWith("late"));
        idle->write("POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 1\r\n\r\n1");
        QTRY_VERIFY(idle->peek(999).endsWith("got 1"));

        const auto silent = send("");
        QTRY_VERIFY(isClosed(*silent));
        idle->write("POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 1\r\n\r\n2");
        QTRY_VERIFY(idle->peek(999).endsWith("got 2"));
        idle->write("POST / HT");
        QTRY_VERIFY(isClosed(*idle));
    }

    void neverAnswersAPipelinedRequestUnchecked()
    {
        serve({.strangerBodyBytes = 2, .idleDeadline = 500ms});
        const QByteArray good = "GET / HTTP/1.1\r\nHost: a\r\n\r\n";
        const auto socket = send(good);
        QTRY_VERIFY(socket->peek(999).endsWith("got "));
        socket->write(good + "POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 4\r\n\r\nlong");
        QTRY_VERIFY(isClosed(*socket));
        QVERIFY(!socket->readAll().contains("got long"));
    }

    void endsAConnection_data()
    {
        QTest::addColumn<QByteArray>("request");
        QTest::addColumn<QByteArray>("ending");
        QTest::newRow("when asked") << QByteArray("GET / HTTP/1.1\r\nConnection: close")
                                    << QByteArray("got ");
        QTest::newRow("when asked, after a long reply")
            << QByteArray("GET /large HTTP/1.1\r\nConnection: close") << QByteArray("the end");
        QTest::newRow("on refusing an upgrade")
            << QByteArray("GET /closed HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: websocket")
            << QByteArray("not here");
    }

    void endsAConnection()
    {
        QFETCH(QByteArray, request);
        QFETCH(QByteArray, ending);
        serve({});
        const auto socket = send(request + "\r\nHost: a\r\n\r\n");
        QTRY_VERIFY(isClosed(*socket));
        QCOMPARE(socket->readAll().right(ending.size()), ending);
    }

    void givesNoFalseLengthWhereItSendsNoBody()
    {
        serve({});
        const auto head = send("HEAD / HTTP/1.1\r\nHost: a\r\n\r\n");
        const auto cached = send("GET /cached HTTP/1.1\r\nHost: a\r\n\r\n");
        QTRY_VERIFY(head->peek(999).endsWith("\r\n\r\n") && cached->peek(999).endsWith("\r\n\r\n"));
        QVERIFY(head->readAll().toLower().contains("content-length: 4\r\n"));
        QVERIFY(!cached->readAll().toLower().contains("content-length"));
    }

    void letsAHeldAnswerOutliveTheServer()
    {
        serve({});
        const auto socket = send("GET /hold HTTP/1.1\r\nHost: a\r\n\r\n");
        QTRY_COMPARE(m_held.size(), 1);
        m_server.reset();
        m_held.takeFirst()(http::Response::text("too late"));
        QTRY_VERIFY(isClosed(*socket));
        QCOMPARE(socket->readAll(), QByteArray());
    }

    void takesALargeBodyOnlyFromATrustedRequest()
    {
        serve({.headBytes = 200, .bodyBytes = 5'000, .strangerBodyBytes = 10});
        const QByteArray rest = " HTTP/1.1\r\nHost: a\r\nContent-Length: 5000\r\n\r\n";
        const auto socket = send("POST /?member" + rest + QByteArray(4'997, 'x') + "end");
        QTRY_VERIFY(socket->peek(9'999).endsWith("end"));
        socket->readAll();
        // A proxy sends anybody's request over the same connection.
        socket->write("POST /" + rest);
        QTRY_VERIFY(isClosed(*socket));
        QVERIFY(socket->readAll().contains("over 10 bytes"));
    }

    void takesALargeMessageOnlyWhileAWebSocketIsTrusted()
    {
        serve({.headBytes = 1'000, .bodyBytes = 5'000, .strangerBodyBytes = 10});
        QWebSocket client;
        client.open(QUrl(QString("ws://127.0.0.1:%1/").arg(m_server->port())));
        QTRY_VERIFY(m_upgraded.size() == 1 && client.state() == QAbstractSocket::ConnectedState);
        const QSignalSpy received(m_upgraded.front().get(), &QWebSocket::textMessageReceived);
        m_trustLast(true);
        client.sendTextMessage(QString(5'000, u'x'));
        QTRY_COMPARE(received.size(), 1);
        m_trustLast(false);
        client.sendTextMessage(QString(11, u'x'));
        QTRY_COMPARE(client.state(), QAbstractSocket::UnconnectedState);
        QCOMPARE(received.size(), 1);
    }

    void letsAFloodPushOutOnlyItself()
    {
        serve({.connections = 4});
        std::vector<std::unique_ptr<QTcpSocket>> sockets;
        const QList<std::pair<QByteArray, QString>> arrivals{
            {"member", "127.0.0.2"}, {"", "127.0.0.1"}, {"", "127.0.0.2"}, {"", "127.0.0.2"},
            {"", "127.0.0.2"},       {"", "127.0.0.2"}, {"", "127.0.0.3"}};
        for (const auto &[query, from] : arrivals) {
            sockets.push_back(send("GET /hold?" + query + " HTTP/1.1\r\nHost: a\r\n\r\n", from));
            QTRY_COMPARE(m_held.size(), std::ssize(sockets));
        }
        for (const http::Respond &respond : std::as_const(m_held))
            respond(http::Response::text("served"));
        QByteArray served;
        for (const auto &socket : sockets) {
            QTRY_VERIFY(isClosed(*socket) || socket->bytesAvailable() > 0);
            served += isClosed(*socket) ? '-' : '+';
        }
        QCOMPARE(served, QByteArray("++---++"));
    }

    void capsConnectionsPerAddress()
    {
        serve({.connectionsPerAddress = 1});
        const QByteArray request = "GET /hold?member HTTP/1.1\r\nHost: a\r\n\r\n";
        auto first = send(request);
        QTRY_COMPARE(m_held.size(), 1);
        auto second = send(request);
        QTRY_VERIFY(isClosed(*second));
        QCOMPARE(m_held.size(), 1);

        first.reset();
        QVERIFY(QTest::qWaitFor([&] {
            if (isClosed(*second))
                second = send(request);
            return m_held.size() == 2;
        }));
        m_held.first()(http::Response::text("to a client that has left"));
    }
};

const test::Registered<GuardTest> registeredGuardTest;

#include "GuardTest.moc"
