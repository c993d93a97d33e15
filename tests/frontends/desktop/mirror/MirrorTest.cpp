#include "frontends/desktop/mirror/Mirror.h"
#include "frontends/desktop/DesktopScene.h"
#include "support/TestMain.h"

using namespace cr;
using namespace cr::desktop;

class MirrorTest : public QObject
{
    Q_OBJECT

private slots:
    void listsWaitingAgentsFirst()
    {
        test::DesktopScene scene;
        for (const QString &id : QStringList{"b", "c"})
            scene.hub->roster.put(&scene, {.id = id, .status = AgentStatus::Thinking}, {});
        Drafts drafts;
        Mirror mirror(scene.context, drafts);
        QCOMPARE(test::column(mirror.agents(), "tone"), "unknown,working,working");

        for (const QString &id : QStringList{"c", "b"})
            scene.hub->inbox.post(&scene, id, {{.chatId = id}});
        QTRY_COMPARE(test::column(mirror.agents(), "id"), "c,b,chat");
        QCOMPARE(test::column(mirror.requests(), "chatId"), "c,b");
        mirror.show("b");
        QCOMPARE(test::column(mirror.requests(), "chatId"), "b");
    }

    void keepsDraftsThroughAQuitAndACrash()
    {
        const QTemporaryDir folder;
        StoredDrafts(folder.path()).drafts().insert("cart", "  Half a\r\nthought ü");
        StoredDrafts running(folder.path());
        QCOMPARE(running.drafts().value("cart"), "  Half a\r\nthought ü");
        running.drafts().insert("cart", {});
        running.noteChange();
        QTRY_VERIFY(StoredDrafts(folder.path()).drafts().isEmpty());
    }

    void showsAPressUntilItsOutcomeAndThenWhyItFailed()
    {
        test::DesktopScene scene;
        Drafts drafts;
        Mirror mirror(scene.context, drafts);
        const QString handle = scene.ask("make");
        mirror.commands()->press(handle);
        QCOMPARE(mirror.commands()->underWay(), QStringList{handle});
        QTRY_COMPARE(scene.clicks.size(), 1);
        scene.clicks.first()(Error{"stale", "It has changed."});
        QTRY_COMPARE(mirror.commands()->failure(), "It has changed.");
        QVERIFY(mirror.commands()->underWay().isEmpty());
        QCOMPARE(scene.hub->events.recent(1)->first().actor, "This computer");
    }

    void keepsEachDraftUntilTheOutboxHasIt()
    {
        test::DesktopScene scene;
        Drafts drafts;
        {
            Mirror closed(scene.context, drafts);
            closed.show("new");
            closed.setDraft("Hello");
            closed.sendDraft();
            QVERIFY(closed.commands()->failure().contains("not open"));
        }
        scene.hub->roster.merge("new", "chat");
        Mirror mirror(scene.context, drafts);
        mirror.show("other");
        QCOMPARE(mirror.draft(), QString());
        mirror.show("chat");
        QCOMPARE(mirror.draft(), "Hello");
        mirror.sendDraft();
        QCOMPARE(mirror.draft(), QString());
        QTRY_COMPARE(test::column(mirror.prompts(), "text"), "Hello");

        mirror.setDraft("Unsent");
        scene.hub->roster.remove("chat");
        mirror.show("");
        QCOMPARE(test::column(mirror.prompts(), "text"), "Hello,Unsent");
        for (const QString &id : test::column(mirror.prompts(), "id").split(u','))
            mirror.discard(id);
        QTRY_VERIFY(mirror.prompts()->rows().isEmpty());
    }
};

const test::Registered<MirrorTest> registeredMirrorTest;

#include "MirrorTest.moc"
