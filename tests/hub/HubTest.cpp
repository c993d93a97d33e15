#include "HubScene.h"
#include "support/TestMain.h"

using namespace cr;
using test::HubScene;

class HubTest : public QObject
{
    Q_OBJECT

private slots:
    void publishesAChatAndItsRequestsInOneStep()
    {
        HubScene scene;
        Hub &hub = *scene.hub;
        QSet<QString> seen;
        const auto look = [&] {
            seen.insert(
                QString("%1 %2").arg(hub.roster.chat("new") != nullptr).arg(hub.inbox.requests().size()));
        };
        connect(&hub.roster, &Roster::overviewChanged, look);
        connect(&hub.roster, &Roster::chatChanged, look);
        connect(&hub.inbox, &Inbox::changed, look);

        hub.publish(&scene, {.id = "new"}, {}, &scene,
                    {{.chatId = "new", .key = "tool", .kind = Request::Kind::Command}});
        QCOMPARE(std::exchange(seen, {}), QSet<QString>{"1 1"});
        hub.withdraw("new", &scene);
        QCOMPARE(seen, QSet<QString>{"0 0"});
    }

    void keepsTheNameOfAClosedChatInTheEventLog()
    {
        HubScene scene;
        scene.hub->roster.put(&scene, {.id = "cart", .title = "Fix cart", .project = "shop"}, {});
        scene.hub->events.record({.kind = "approve", .chatId = "cart"});
        scene.restart();
        const Event event = scene.hub->events.recent(1)->first();
        QCOMPARE(event.title + " in " + event.project, "Fix cart in shop");
    }

    void storesNoSecretInTheEventLog()
    {
        const test::TestDatabase storage;
        const Roster roster;
        EventLog events(*storage.database, roster, systemTime);
        events.record({.kind = "approve", .detail = "Run: PGPASSWORD=walrus psql"});
        QCOMPARE(storage.database->rowsOrNone("SELECT detail FROM events").first().value(0).toString(),
                 "Run: PGPASSWORD=[hidden-secret] psql");
        QVERIFY(storage.database->run("UPDATE events SET detail = 'Run: API_TOKEN=walrus make'"));
        QCOMPARE(events.recent(1)->first().detail, "Run: API_TOKEN=[hidden-secret] make");
    }
};

const test::Registered<HubTest> registeredHubTest;

#include "HubTest.moc"
