#include "HubScene.h"
#include "support/TestMain.h"

using namespace cr;
using namespace std::chrono_literals;
using test::HubScene;
using test::human;

class OutboxTest : public QObject
{
    Q_OBJECT

    static EffectCheck always()
    {
        return [] { return true; };
    }

private slots:
    void completesAfterSubmitHasReturned()
    {
        HubScene scene;
        scene.submit("prompt", SendPrompt{"Hi"});
        QStringList heard;
        const auto hear = [&](const Outcome &outcome) {
            heard.append(outcome.ok ? QString("ok") : outcome.code);
        };
        const Command discard{"discard", HubScene::phone(), "chat", DiscardPrompt{"prompt"}};

        // This is settled within the call, and so is its repeat.
        for (const qsizetype before : {0, 1}) {
            QVERIFY(scene.hub->outbox.submit(discard, this, hear));
            QCOMPARE(heard.size(), before);
            QTRY_COMPARE(heard.size(), before + 1);
        }
        QCOMPARE(heard, QStringList({"ok", "ok"}));

        const Command refused{"refused", HubScene::phone(), "chat", Answer{"no such handle"}};
        QCOMPARE(scene.hub->outbox.submit(refused, this, hear).error().code, "stale");
        scene.hub->outbox.submitStep(refused, this, hear);
        QCOMPARE(heard.size(), 2);
        QTRY_COMPARE(heard, QStringList({"ok", "ok", "stale"}));
    }

    void tellsASecondTapWhatWasDoneAndByWhom()
    {
        HubScene scene;
        const QString run = scene.ask("ls");
        const QString skip = scene.hub->inbox.requests().first().actions.last().handle;
        const auto skipFromTablet = [&](const QString &id) {
            return scene.hub->outbox
                .submit({id, {Actor::Kind::Device, "Tablet", "tablet"}, "chat", Answer{skip}})
                .error();
        };
        scene.submit("run", Answer{run});
        QCOMPARE(skipFromTablet("early").message,
                 "Another tap came first: Run, by Phone. Yours did nothing.");
        QTRY_COMPARE(scene.clicks.size(), 1);
        scene.hub->inbox.post(&scene, "chat", {});
        scene.clicks.takeFirst()(always());
        QCOMPARE(skipFromTablet("late").message,
                 "That was answered already: Run, by Phone. Your tap did nothing.");
    }

    void stopsOnlyTheTurnThatItsSenderSaw()
    {
        HubScene scene;
        scene.show({human("first", "Fix it"), human("second", "Now test it")});
        scene.submit("late", ChatControl{ChatControl::Kind::Stop, "first"});
        QTRY_COMPARE(scene.outcomes["late"], "stale");
        QVERIFY(scene.clicks.isEmpty());
        scene.submit("timely", ChatControl{ChatControl::Kind::Stop, "second"});
        QTRY_COMPARE(scene.clicks.size(), 1);
    }

    void letsAnswersOvertakePrompts()
    {
        HubScene scene;
        scene.submit("stop", ChatControl{});
        scene.submit("prompt", SendPrompt{"Hi"});
        scene.submit("run", Answer{scene.ask("ls")});
        QTRY_COMPARE(scene.outcomes["prompt"], "queued");
        QCOMPARE(scene.clicks.size(), 1);

        scene.clicks.takeFirst()(always());
        QCOMPARE(scene.clicks.size(), 1);
        QVERIFY(scene.jobs.isEmpty());
        scene.clicks.takeFirst()(always());
        QTRY_COMPARE(scene.jobs.size(), 1);
    }

    void checksAHandleAgainWhenItsTurnComes()
    {
        HubScene scene;
        scene.submit("stop", ChatControl{});
        scene.submit("run", Answer{scene.ask("ls")});
        scene.ask("rm");
        scene.clicks.takeFirst()(always());
        QCOMPARE(scene.outcomes["run"], "stale");
        QVERIFY(scene.clicks.isEmpty());
    }

    void doesNotCreditAnIgnoredClickWithALaterOnesEffect()
    {
        HubScene scene;
        scene.restart(1ms);
        scene.show({});
        bool resolved = false;
        const EffectCheck effect = [&resolved] { return resolved; };
        scene.submit("first", Answer{scene.ask("ls")});
        scene.clicks.takeFirst()(effect);
        QTRY_COMPARE(scene.outcomes["first"], "not_confirmed");

        scene.submit("second", Answer{scene.ask("ls")});
        resolved = true;
        scene.clicks.takeFirst()(effect);
        QCOMPARE(scene.outcomes["second"], "ok");
        QCOMPARE(scene.outcomes["first"], "not_confirmed");
        QCOMPARE(scene.hub->events.recent(1)->first().detail, "Run: ls");
    }

    void creditsNeitherOfTwoOppositeAnswersInDoubt()
    {
        HubScene scene;
        scene.restart(1ms);
        scene.show({});
        scene.submit("run", Answer{scene.ask("ls")});
        scene.clicks.takeFirst()(EffectCheck([] { return false; }));
        QTRY_COMPARE(scene.outcomes["run"], "not_confirmed");

        scene.submit("skip", Answer{scene.hub->inbox.requests().first().actions.last().handle});
        scene.clicks.takeFirst()(always());
        QCOMPARE(scene.outcomes["skip"], "not_confirmed");
    }

    void doesNotCreditAnIgnoredClickWithAStop()
    {
        HubScene scene;
        scene.restart(1ms);
        scene.show({});
        bool stopped = false;
        const EffectCheck effect = [&stopped] { return stopped; };
        scene.submit("run", Answer{scene.ask("ls")});
        scene.clicks.takeFirst()(effect);
        QTRY_COMPARE(scene.outcomes["run"], "not_confirmed");

        scene.submit("stop", ChatControl{});
        stopped = true;
        scene.clicks.takeFirst()(effect);
        QCOMPARE(scene.outcomes["stop"], "ok");
        QCOMPARE(scene.outcomes["run"], "not_confirmed");
    }

    void letsAnswersPassAnOperationThatWaitsForATypist()
    {
        HubScene scene;
        scene.isTyping = true;
        scene.submit("reveal", ChatControl{ChatControl::Kind::Reveal});
        scene.submit("run", Answer{scene.ask("ls")});
        scene.clicks.takeFirst()(always());
        QCOMPARE(scene.outcomes["run"], "ok");
        QVERIFY(scene.clicks.isEmpty());
        scene.isTyping = false;
        QTRY_COMPARE(scene.clicks.size(), 1);
    }

    void neverSendsTheWaitingPromptOfARevokedDevice()
    {
        HubScene scene;
        scene.submit("prompt", SendPrompt{"Hi", {{"a.png", "image/png", "bytes"}}});
        scene.restart();
        scene.show({});
        QTRY_COMPARE(scene.jobs.size(), 1);
        QCOMPARE(scene.jobs.first().images.first().bytes, QByteArray("bytes"));
        scene.hub->outbox.withdrawPromptsOf("phone");
        QVERIFY(!scene.pressEnter());
        QCOMPARE(scene.hub->outbox.entries().first().state, OutboxEntry::State::Failed);
    }

    void letsNoDeviceActWhilePaused()
    {
        HubScene scene;
        Outbox &outbox = scene.hub->outbox;
        scene.submit("early", SendPrompt{"Hi"});
        QTRY_COMPARE(scene.jobs.size(), 1);
        scene.submit("in line", Answer{scene.ask("make")});
        outbox.setRemotePaused(true);
        QVERIFY(!scene.pressEnter());
        QTRY_COMPARE(scene.outcomes["in line"], "paused");
        scene.submit("late", SendPrompt{"Hello"});
        scene.submit("all", ApproveAll{{scene.ask("make")}});
        QCOMPARE(scene.outcomes["late"] + scene.outcomes["all"], "pausedpaused");
        QTRY_VERIFY(outbox.entries().first().reason.contains("paused"));
        QVERIFY(scene.clicks.isEmpty());

        QVERIFY(outbox.submit({"desk", Actor::desk(), "chat", SendPrompt{"Mine"}}));
        QTRY_COMPARE(scene.jobs.size(), 1);
        QCOMPARE(scene.jobs.first().text, "Mine");
        QVERIFY(scene.pressEnter());
        scene.show({human("row", "Mine")});
        outbox.setRemotePaused(false);
        QTRY_COMPARE(scene.jobs.size(), 1);
        QCOMPARE(scene.jobs.first().text, "Hi");
    }

    void holdsAWaitingTwinOfAPromptThatWentMissing()
    {
        HubScene scene;
        scene.restart(1ms);
        scene.show({});
        scene.submit("first", SendPrompt{"Go"});
        scene.submit("second", SendPrompt{"Go"});
        QTRY_COMPARE(scene.jobs.size(), 1);
        QVERIFY(scene.pressEnter());
        QTRY_COMPARE(scene.hub->outbox.entries().last().state, OutboxEntry::State::Held);
        scene.show({human("1", "Go")});
        QCOMPARE(scene.outcomes["first"], "ok");
        QVERIFY(scene.jobs.isEmpty());
    }

    void doesNothingThatItCannotStore()
    {
        HubScene scene;
        scene.submit("early", SendPrompt{"Stored"});
        QTRY_COMPARE(scene.jobs.size(), 1);
        QVERIFY(scene.storage.setReadOnly(true));
        QVERIFY(!scene.pressEnter());
        scene.submit("run", Answer{scene.ask("ls")});
        scene.submit("late", SendPrompt{"Not stored"});

        QCOMPARE(scene.outcomes["run"], "storage");
        QCOMPARE(scene.outcomes["late"], "storage");
        QVERIFY(scene.clicks.isEmpty());
        QCOMPARE(scene.hub->outbox.entries().size(), 1);
        QCOMPARE(scene.hub->outbox.entries().first().text, "Stored");
    }

    void doesNotCallAPromptFailedThatARestartWouldSend()
    {
        HubScene scene;
        scene.submit("prompt", SendPrompt{"Stored"});
        QTRY_COMPARE(scene.jobs.size(), 1);
        QVERIFY(scene.storage.setReadOnly(true));
        QVERIFY(!scene.pressEnter());
        QCOMPARE(scene.outcomes["prompt"], "queued");
        QCOMPARE(scene.hub->outbox.entries().first().state, OutboxEntry::State::Held);
        QVERIFY(scene.hub->outbox.entries().first().reason.contains("free space"));

        QVERIFY(scene.storage.setReadOnly(false));
        scene.submit("yes", Answer{scene.hub->inbox.requests().first().actions.last().handle});
        QTRY_COMPARE(scene.jobs.size(), 1);
        QVERIFY(scene.pressEnter());
    }

    void stopsAnAgentOnceThoughItCannotStoreThat()
    {
        HubScene scene;
        QVERIFY(scene.storage.setReadOnly(true));
        scene.submit("stop", ChatControl{ChatControl::Kind::Stop});
        QTRY_COMPARE(scene.clicks.size(), 1);
        scene.clicks.first()(EffectCheck([] { return true; }));
        QTRY_COMPARE(scene.outcomes["stop"], "ok");
        scene.outcomes.clear();
        scene.submit("stop", ChatControl{ChatControl::Kind::Stop});
        QCOMPARE(scene.outcomes["stop"], "ok");
        QCOMPARE(scene.clicks.size(), 1);
    }

    void asksBeforeSendingAPromptThatWaitedTenMinutes()
    {
        HubScene scene;
        scene.restart();
        scene.submit("prompt", SendPrompt{"Hi"});
        QTRY_COMPARE(scene.outcomes["prompt"], "queued");
        scene.now = scene.now.addSecs(600);
        scene.restart();
        scene.show({});
        QTRY_COMPARE(scene.hub->inbox.requests().size(), 1);
        QCOMPARE(scene.hub->outbox.entries().first().state, OutboxEntry::State::Held);
        QVERIFY(scene.jobs.isEmpty());

        scene.submit("yes", Answer{scene.hub->inbox.requests().first().actions.last().handle});
        QTRY_COMPARE(scene.jobs.size(), 1);
        QVERIFY(scene.hub->inbox.requests().isEmpty());
    }

    void keepsAPromptHeldThoughTheClockIsPutRight()
    {
        HubScene scene;
        scene.restart();
        scene.submit("prompt", SendPrompt{"Hi"});
        scene.now = scene.now.addSecs(-3'600);
        QTRY_COMPARE(scene.hub->inbox.requests().size(), 1);
        scene.now = scene.now.addSecs(3'600);
        scene.restart();
        QCOMPARE(scene.hub->outbox.entries().first().state, OutboxEntry::State::Held);
    }

    void letsAFreshPromptOvertakeOneThatIsHeld()
    {
        HubScene scene;
        QVERIFY(scene.hub->outbox.submit({.id = "old",
                                          .actor = HubScene::phone(),
                                          .chatId = "chat",
                                          .what = SendPrompt{"Old"},
                                          .writtenAt = scene.now.addSecs(-600)}));
        scene.submit("fresh", SendPrompt{"Fresh"});
        QTRY_COMPARE(scene.jobs.size(), 1);
        QCOMPARE(scene.jobs.first().text, "Fresh");
        QCOMPARE(scene.hub->outbox.entries().first().state, OutboxEntry::State::Held);
    }

    void neverSendsADiscardedPrompt()
    {
        HubScene scene;
        scene.submit("prompt", SendPrompt{"Hi"});
        QTRY_COMPARE(scene.jobs.size(), 1);
        scene.submit("discard", DiscardPrompt{"prompt"});
        QVERIFY(!scene.pressEnter());
        scene.restart();
        scene.submit("prompt", SendPrompt{"Hi"});
        QCOMPARE(scene.outcomes["prompt"], "discarded");
    }

    void takesOnlyANewRowOrQueueItemAsDelivery()
    {
        HubScene scene;
        scene.show({human("2", "Go"), human("3", "Other")}, {{"q1", "Go"}});
        scene.submit("prompt", SendPrompt{"Go"});
        QTRY_COMPARE(scene.jobs.size(), 1);
        QVERIFY(scene.pressEnter());

        // Older history loads, and the earlier prompt leaves the queue.
        const Messages later{human("1", "Go"), human("2", "Go"), human("3", "Other"), human("4", "Go")};
        scene.show(later);
        QVERIFY(!scene.outcomes.contains("prompt"));
        scene.show(later + Messages{human("5", " Go\n")});
        QCOMPARE(scene.outcomes["prompt"], "ok");
        QVERIFY(scene.hub->outbox.entries().isEmpty());
    }

    void doesNotCreditAnUnknownPromptWithItsResend()
    {
        HubScene scene;
        scene.restart(1ms);
        scene.show({});
        scene.submit("first", SendPrompt{"Go"});
        QTRY_COMPARE(scene.jobs.size(), 1);
        QVERIFY(scene.pressEnter());
        QTRY_COMPARE(scene.outcomes["first"], "not_confirmed");

        scene.submit("second", SendPrompt{"Go"});
        QTRY_COMPARE(scene.jobs.size(), 1);
        QVERIFY(scene.pressEnter());
        scene.show({human("1", "Go")});
        QCOMPARE(scene.outcomes["second"], "ok");
        QCOMPARE(scene.outcomes["first"], "not_confirmed");
    }

    void takesOnlyTheSourcesWordForAPromptThatWasHandedOver()
    {
        HubScene scene;
        scene.submit("prompt", SendPrompt{"Hi"});
        for (const Delivery delivery : {Delivery::NotSent, Delivery::Delivered}) {
            QTRY_COMPARE(scene.jobs.size(), 1);
            const PromptJob job = scene.jobs.takeFirst();
            QVERIFY(job.handOver());
            job.finish({PromptAttempt::End::Submitted});
            scene.show({human(QString::number(static_cast<int>(delivery)), "Hi")});
            QVERIFY(!scene.outcomes.contains("prompt"));
            job.report(delivery);
        }
        QCOMPARE(scene.outcomes["prompt"], "ok");
    }

    void doesNotCountALongTurnAsAPromptsAge()
    {
        HubScene scene;
        scene.submit("first", SendPrompt{"One"});
        scene.submit("second", SendPrompt{"Two"});
        for (int step = 0; step < 4; ++step) {
            QTRY_COMPARE(scene.jobs.size(), 1);
            scene.now = scene.now.addSecs(400);
            scene.jobs.takeFirst().finish(
                {.end = PromptAttempt::End::Postponed, .reason = "Busy.", .waitsForTurn = true});
        }
        QTRY_COMPARE(scene.jobs.size(), 1);
        QVERIFY(scene.hub->inbox.requests().isEmpty());
    }

    void waitsForAnUnknownChatOnlyIfItsOwnSourceIsNotListed()
    {
        HubScene scene;
        scene.hub->roster.setSource({.name = "Cursor", .health = {Health::State::Disconnected}});
        scene.hub->roster.setSource({.name = "The agent", .chatIdPrefix = "agent-", .isListComplete = true});
        for (const QString &chatId : QStringList{"agent-1", "other"})
            scene.submit(chatId, SendPrompt{"Hi"}, chatId);
        QCOMPARE(scene.outcomes["agent-1"], "unknown_chat");
        QTRY_COMPARE(scene.outcomes["other"], "queued");
    }

    void refusesWhatAChatCannotDo()
    {
        HubScene scene;
        scene.hub->roster.put(&scene, {.id = "chat", .abilities = Ability::History}, {});
        scene.submit("prompt", SendPrompt{"Hi"});
        scene.submit("stop", ChatControl{});
        QCOMPARE(scene.outcomes["prompt"], "unsupported");
        QCOMPARE(scene.outcomes["stop"], "unsupported");
    }

    void givesEachChatWithoutALaneItsOwn()
    {
        HubScene scene;
        for (const QString &chatId : QStringList{"one", "two"}) {
            scene.hub->roster.put(&scene, {.id = chatId}, {});
            scene.submit(chatId, ChatControl{}, chatId);
        }
        QCOMPARE(scene.clicks.size(), 2);
    }
};

const test::Registered<OutboxTest> registeredOutboxTest;

#include "OutboxTest.moc"
