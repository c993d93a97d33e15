#include "hub/Inbox.h"
#include "hub/Roster.h"
#include "support/TestMain.h"

#include <QSignalSpy>

using namespace cr;

class InboxTest : public QObject
{
    Q_OBJECT

    static Request card(const QString &key, const QString &chatId = "chat")
    {
        return {.chatId = chatId,
                .key = key,
                .kind = Request::Kind::Command,
                .description = "a",
                .command = "bc",
                .actions = {{"Run", Action::Type::Approve}}};
    }

private slots:
    void bindsAHandleToEverythingShown()
    {
        const auto handleOf = [](const Request &request, const QByteArray &key = "key") {
            return Inbox(key).assignHandles(request).actions.first().handle;
        };
        QList<Request> variants(8, card("tool"));
        variants[1].chatId = "other";
        variants[2].key = "other";
        variants[3].command = "bc ";
        variants[4].description = "ab";
        variants[4].command = "c";
        variants[5].draft = "d";
        variants[6].actions[0].label = "Allow";
        variants[7].actions[0].type = Action::Type::Always;
        QSet<QString> handles{handleOf(card("tool"), "other key")};
        for (const Request &variant : std::as_const(variants))
            handles.insert(handleOf(variant));
        QCOMPARE(handles.size(), 9);
        QCOMPARE(handleOf(card("tool")), handleOf(card("tool")));
    }

    void keepsTheOldestFirstAndSignalsOnlyChanges()
    {
        Inbox inbox("key");
        inbox.post(nullptr, "chat", {card("1")});
        inbox.post(nullptr, "other", {card("2", "other")});
        inbox.post(nullptr, "chat", {card("3"), card("1")});
        const QSignalSpy changed(&inbox, &Inbox::changed);
        const QSignalSpy raised(&inbox, &Inbox::requestRaised);
        inbox.post(nullptr, "chat", {card("3"), card("1")});
        QCOMPARE(changed.size(), 0);
        const QList<Request> requests = inbox.requests();
        QCOMPARE(requests[0].key + requests[1].key + requests[2].key, "123");

        inbox.post(nullptr, "chat", {});
        QCOMPARE(changed.size(), 1);
        QCOMPARE(raised.size(), 0);
        QVERIFY(!inbox.find(requests[0].actions.first().handle));
        QVERIFY(inbox.find(requests[1].actions.first().handle));
    }

    void remembersWhenARequestWasFirstSeen()
    {
        const QDateTime start = systemTime();
        QDateTime now = start;
        Inbox inbox("key", [&now] { return now; });
        inbox.post(nullptr, "chat", {card("1")});
        now = now.addSecs(60);
        Request rewritten = card("1");
        rewritten.command += " --all";
        inbox.post(nullptr, "chat", {rewritten, card("2")});
        QCOMPARE(inbox.requests()[0].since, start);
        QCOMPARE(inbox.requests()[1].since, now);
        QCOMPARE(inbox.requests()[1].actions.first().handle,
                 inbox.assignHandles(card("2")).actions.first().handle);
    }

    void rosterNeverCallsAnUnhealthyChatIdle()
    {
        Roster roster;
        roster.put(nullptr, {.id = "chat", .status = AgentStatus::Idle, .health = {Health::State::Stale}},
                   {});
        QCOMPARE(roster.chat("chat")->status, AgentStatus::Unknown);
    }
};

const test::Registered<InboxTest> registeredInboxTest;

#include "InboxTest.moc"
