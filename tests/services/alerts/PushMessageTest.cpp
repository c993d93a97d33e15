#include "services/alerts/routes/PushMessage.h"
#include "support/TestMain.h"

#include <QJsonArray>

using namespace cr;

class PushMessageTest : public QObject
{
    Q_OBJECT

private slots:
    void takesOnlyKnownServices_data()
    {
        QTest::addColumn<bool>("isTaken");
        for (const char *endpoint :
             {"https://fcm.googleapis.com/fcm/send/a", "https://web.push.apple.com/a",
              "https://jmt17.google.com/fcm/send/a",
              "https://updates.push.services.mozilla.com:443/wpush/v2/a",
              "https://wns2-par02p.notify.windows.com/w/?token=a", "https://a.own.test:8443/a"})
            QTest::newRow(endpoint) << true;
        for (const char *endpoint :
             {"http://fcm.googleapis.com/a", "https://fcm.googleapis.com.other.test/a",
              "https://fcm.googleapis.com@other.test/a", "https://other.test/.push.apple.com",
              "https://notpush.apple.com/a", "https://fcm.googleapis.com:8443/a", "https://a.own.test/a",
              "https://127.0.0.1/a", "fcm.googleapis.com"})
            QTest::newRow(endpoint) << false;
    }

    void takesOnlyKnownServices()
    {
        const QFETCH(bool, isTaken);
        const QUrl endpoint(QString::fromLatin1(QTest::currentDataTag()), QUrl::StrictMode);
        QCOMPARE(static_cast<bool>(checkEndpoint(endpoint, {.pushServices = {"*.own.test:8443"}})), isTaken);
    }

    void offersOnlySkipAndShowsAWarning()
    {
        const Alert alert{
            .reason = "Wants to run a command",
            .request = Request{.kind = Request::Kind::Command,
                               .command = "ls",
                               .actions = {{"Run", Action::Type::Approve}, {"Skip", Action::Type::Reject}}}};
        Alert warned = alert;
        warned.request->warning = "Cursor may ask again.";
        const QJsonObject message = pushMessageFor(alert, {}, true);
        QCOMPARE(message["actions"].toArray().size(), 1);
        QCOMPARE(message["actions"][0]["type"].toString(), "reject");
        QCOMPARE(pushMessageFor(warned, {}, true)["body"].toString(),
                 "Wants to run a command: ls\nCursor may ask again.");
    }

    void masksASecretThatTheCutWouldSplit()
    {
        const QString start = "git clone " + QString(270, u'x') + " https://me:walrus-and-carpenter@host/a";
        const Alert alert{.reason = "Needs you", .request = Request{.command = start}};
        QVERIFY(!pushMessageFor(alert, {}, true)["body"].toString().contains("wal"));
    }

    void quotesTheCommandOfACardAtTheDeskOnlyIfAllowed()
    {
        const Alert alert{.reason = "Needs you", .request = Request{.command = "ls"}};
        QCOMPARE(pushMessageFor(alert, {}, true)["body"].toString(), "Needs you: ls");
        QCOMPARE(pushMessageFor(alert, {}, false)["body"].toString(), "Needs you");
    }

    void givesAppleTheFormThatItOpensItself()
    {
        const Alert alert{
            .kind = Alert::Kind::Finished, .chatId = "a/b", .subject = "blog / Fix", .reason = "Finished"};
        Subscription subscription{.endpoint = QUrl(QString("https://web.push.apple.com/a")),
                                  .origin = QUrl(QString("https://desk.test"))};
        const QJsonObject message = pushMessageFor(alert, subscription, true);
        QCOMPARE(message["web_push"].toInt(), 8030);
        QCOMPARE(message["notification"]["navigate"].toString(), "https://desk.test/#/chat/a%2Fb");
        subscription.endpoint.setHost("fcm.googleapis.com");
        QVERIFY(!pushMessageFor(alert, subscription, true).contains("web_push"));
    }
};

const test::Registered<PushMessageTest> registeredPushMessageTest;

#include "PushMessageTest.moc"
