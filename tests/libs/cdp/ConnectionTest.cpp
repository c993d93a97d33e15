#include "libs/cdp/Connection.h"
#include "support/TestMain.h"

#include <QJsonDocument>
#include <QSignalSpy>
#include <QWebSocketServer>

using namespace cr;
using namespace std::chrono_literals;

class ConnectionTest : public QObject
{
    Q_OBJECT

    QWebSocketServer m_server{QString(), QWebSocketServer::NonSecureMode};
    QPointer<QWebSocket> m_target;
    QList<int> m_callIds;
    std::unique_ptr<cdp::Connection> m_connection;

private slots:
    void initTestCase()
    {
        QVERIFY(m_server.listen(QHostAddress::LocalHost));
        connect(&m_server, &QWebSocketServer::newConnection, this, [this] {
            m_target = m_server.nextPendingConnection();
            m_target->setParent(this);
            connect(m_target, &QWebSocket::textMessageReceived, this, [this](const QString &text) {
                m_callIds.append(QJsonDocument::fromJson(text.toUtf8())["id"].toInt());
            });
        });
    }

    void init()
    {
        m_callIds.clear();
        m_connection = std::make_unique<cdp::Connection>(m_server.serverUrl());
        QTRY_VERIFY(m_connection->isOpen());
    }

    void sendsNoOrigin() { QVERIFY(m_target->origin().isEmpty()); }

    void matchesRepliesById()
    {
        const auto first = m_connection->call("A.first");
        const auto second = m_connection->call("A.second");
        QTRY_COMPARE(m_callIds.size(), 2);
        m_target->sendTextMessage("not JSON");
        m_target->sendTextMessage(QString(R"({"id":%1,"error":{"message":"No"}})").arg(m_callIds[1]));
        m_target->sendTextMessage(QString(R"({"id":%1,"result":{"value":7}})").arg(m_callIds[0]));
        QTRY_VERIFY(first.isFinished());
        QCOMPARE(first.result()->value("value").toInt(), 7);
        QCOMPARE(second.result().error().code, QString(cdp::failure::rejected));
    }

    void failsACallAtItsDeadline()
    {
        const auto call = m_connection->call("A.silent", {}, 1ms);
        QTRY_VERIFY(call.isFinished());
        QCOMPARE(call.result().error().code, QString(cdp::failure::timeout));
    }

    void passesOnAReplyThatComesAfterTheDeadline()
    {
        int lateValue = 0;
        const auto call = m_connection->call(
            "A.slow", {}, 1ms, [&](const cdp::Reply &reply) { lateValue = reply->value("value").toInt(); });
        QTRY_VERIFY(call.isFinished() && m_callIds.size() == 1);
        m_target->sendTextMessage(QString(R"({"id":%1,"result":{"value":7}})").arg(m_callIds[0]));
        QTRY_COMPARE(lateValue, 7);
    }

    void failsPendingCallsAndReconnects()
    {
        const auto pending = m_connection->call("A.cut");
        QString codeWhileClosed;
        connect(m_connection.get(), &cdp::Connection::closed, this,
                [&] { codeWhileClosed = m_connection->call("A.late").result().error().code; });
        const QSignalSpy opened(m_connection.get(), &cdp::Connection::opened);
        m_target->abort();
        QTRY_COMPARE(opened.size(), 1);
        QCOMPARE(pending.result().error().code, QString(cdp::failure::closed));
        QCOMPARE(codeWhileClosed, QString(cdp::failure::notSent));
    }

    void failsPendingCallsWhenDestroyed()
    {
        const auto pending = m_connection->call("A.orphan");
        m_connection.reset();
        QCOMPARE(pending.result().error().code, QString(cdp::failure::closed));
    }

    void backsOffUpToALimit()
    {
        cdp::Backoff backoff;
        QList<qint64> waits;
        while (waits.size() < 6)
            waits.append(backoff.next().count());
        QCOMPARE(waits, (QList<qint64>{250, 500, 1'000, 2'000, 3'000, 3'000}));
        backoff.reset();
        QCOMPARE(backoff.next().count(), 250);
    }
};

const test::Registered<ConnectionTest> registeredConnectionTest;

#include "ConnectionTest.moc"
