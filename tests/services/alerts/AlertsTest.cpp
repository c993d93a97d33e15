#include "services/alerts/Alerts.h"
#include "hub/HubScene.h"
#include "services/alerts/FinishWatch.h"
#include "services/alerts/Muting.h"
#include "support/TestMain.h"
#include "support/TestSettings.h"

using namespace cr;
using namespace std::chrono_literals;

class AlertsTest : public QObject
{
    Q_OBJECT

    struct Scene : test::HubScene {
        std::unique_ptr<SettingsStore> settings = std::move(*test::loadSettings(storage.folder.path()));
        FinishWatch finishes{hub->roster, 1ms};
        Alerts alerts{*hub,
                      finishes,
                      *storage.database,
                      *settings,
                      {[this] { return now; }, 1ms, 2ms, 20ms, 1ms, 1ms, 1ms}};
        QStringList told;

        Scene()
        {
            now = QDateTime(QDate(2026, 6, 1), QTime(12, 0));
            hub->roster.setWindows(this, {{.id = "window"}});
            put("chat", "blog", AgentStatus::Idle);
            connect(&alerts, &Alerts::raised, [this](const QList<Alert> &raised) {
                for (const Alert &alert : raised)
                    told.append(alert.subject + ": " + alert.reason);
            });
            connect(&alerts, &Alerts::withdrawn, [this] { told.append("withdrawn"); });
        }

        void put(const QString &id, const QString &project, AgentStatus status)
        {
            hub->roster.put(
                this, {.id = id, .title = "Fix", .project = project, .windowId = "window", .status = status},
                {});
        }

        void putWithoutWindow(AgentStatus status, Health::State health = Health::State::Ok)
        {
            hub->roster.put(this,
                            {.id = "chat",
                             .title = "Fix",
                             .project = "blog",
                             .status = status,
                             .health = {health},
                             .abilities = Ability::Prompt,
                             .isSilent = health == Health::State::Stale},
                            {});
        }

        /// What was told before a request that is raised now, and so all that will be.
        QStringList toldSoFar()
        {
            const QString chatId = "marker" + QString::number(++markers);
            hub->inbox.post(this, chatId, {{.chatId = chatId, .kind = Request::Kind::Question}});
            const bool hasCome =
                QTest::qWaitFor([this] { return told.removeOne("A closed chat: Has a question"); });
            told.removeAll("A closed chat: Still waiting: Has a question");
            return hasCome ? std::exchange(told, {}) : QStringList{"no marker"};
        }

        int markers = 0;
    };

    const QString m_asking = "blog / Fix: Wants to run a command";

private slots:
    void raisesEachRequestOnceAndQuotesNoCommand()
    {
        Scene scene;
        scene.hub->inbox.post(&scene, "brief", {{.chatId = "brief"}});
        scene.hub->inbox.post(&scene, "brief", {});
        scene.ask("export TOKEN=1");
        QCOMPARE(scene.toldSoFar(), QStringList{m_asking});
        scene.ask("export TOKEN=12");
        QCOMPARE(scene.toldSoFar(), QStringList{});
        scene.hub->inbox.post(&scene, "chat", {});
        QTRY_COMPARE(scene.told, QStringList{"withdrawn"});
    }

    void countsAChatThatComesOnScreenAsTheSameNeed()
    {
        Scene scene;
        scene.hub->inbox.post(&scene, "chat", {{.chatId = "chat", .kind = Request::Kind::Attention}});
        QTRY_COMPARE(scene.told, QStringList{"blog / Fix: Needs you in Cursor"});
        scene.told.clear();
        scene.ask("ls");
        QCOMPARE(scene.toldSoFar(), QStringList{});
    }

    void takesAnotherRequestBehindABriefAbsenceForNews()
    {
        Scene scene;
        scene.ask("ls");
        QCOMPARE(scene.toldSoFar(), QStringList{m_asking});
        scene.hub->inbox.post(&scene, "chat", {{.chatId = "chat", .kind = Request::Kind::Attention}});
        QCOMPARE(scene.toldSoFar(), QStringList());
        scene.hub->inbox.post(&scene, "chat",
                              {{.chatId = "chat", .key = "next", .kind = Request::Kind::Question}});
        QTRY_VERIFY(scene.told.contains("blog / Fix: Has a question"));
    }

    void takesEachRequestOfAChatThatCannotBeShownForNews()
    {
        Scene scene;
        scene.putWithoutWindow(AgentStatus::WaitingApproval);
        scene.ask("ls");
        QCOMPARE(scene.toldSoFar(), QStringList{m_asking});
        scene.hub->inbox.post(&scene, "chat", {{.chatId = "chat", .key = "card", .command = "ls"}});
        QTRY_VERIFY(scene.told.contains(m_asking + ", and needs you in Cursor"));
        scene.hub->inbox.post(&scene, "chat", {{.chatId = "chat", .key = "question"}});
        QTRY_VERIFY(scene.told.contains("blog / Fix: Needs you in Cursor"));
        QTRY_VERIFY(scene.told.contains("withdrawn"));
        scene.ask("pwd");
        QTRY_VERIFY(scene.told.contains(m_asking));
    }

    void tellsOfLosingAChatWithoutAWindowEvenAfterASilence()
    {
        Scene scene;
        scene.putWithoutWindow(AgentStatus::RunningTool);
        QCOMPARE(scene.toldSoFar(), QStringList{});
        scene.putWithoutWindow(AgentStatus::Unknown, Health::State::Stale);
        QCOMPARE(scene.toldSoFar(), QStringList{});
        scene.putWithoutWindow(AgentStatus::Unknown, Health::State::Disconnected);
        QTRY_COMPARE(scene.told, QStringList{"blog / Fix: Lost Cursor while it was working"});
        scene.putWithoutWindow(AgentStatus::Unknown);
        QTRY_VERIFY(scene.told.contains("withdrawn"));
    }

    void keepsAFailureWhoseChatLeavesTheScreen()
    {
        Scene scene;
        scene.hub->inbox.post(&scene, "chat", {{.chatId = "chat", .kind = Request::Kind::Failure}});
        scene.hub->inbox.post(&scene, "witness", {{.chatId = "witness", .kind = Request::Kind::Failure}});
        QCOMPARE(scene.toldSoFar().size(), 2);
        scene.hub->roster.put(&scene, {.id = "chat", .windowId = "window", .health = {Health::State::Stale}},
                              {});
        scene.hub->inbox.post(&scene, "chat", {});
        scene.hub->inbox.post(&scene, "witness", {});
        QTRY_VERIFY(!scene.told.isEmpty());
        QCOMPARE(scene.toldSoFar(), QStringList{"withdrawn"});
    }

    void keepsANeedWhileItsWindowDoesNotAnswer()
    {
        Scene scene;
        scene.ask("ls");
        QCOMPARE(scene.toldSoFar(), QStringList{m_asking});
        scene.hub->roster.setWindows(&scene,
                                     {{.id = "window", .health = {Health::State::Stale}}, {.id = "other"}});
        scene.hub->roster.put(&scene, {.id = "witness", .windowId = "other"}, {});
        scene.hub->inbox.post(&scene, "witness", {{.chatId = "witness", .kind = Request::Kind::Question}});
        QTRY_COMPARE(scene.told.size(), 1);
        scene.hub->inbox.post(&scene, "chat", {});
        scene.hub->inbox.post(&scene, "witness", {});
        QTRY_COMPARE(scene.told, QStringList({"New chat: Has a question", "withdrawn"}));
        scene.told.clear();
        scene.ask("ls");
        QCOMPARE(scene.toldSoFar(), QStringList{});
    }

    void remindsOnce()
    {
        Scene scene;
        QVERIFY(scene.settings->set(setting::remindAfter, "10"));
        scene.ask("ls");
        QCOMPARE(scene.toldSoFar(), QStringList{m_asking});
        for (const QStringList &expected :
             {QStringList(), QStringList{"blog / Fix: Still waiting: Wants to run a command"}, QStringList(),
              QStringList()}) {
            scene.now = scene.now.addSecs(599);
            QCOMPARE(scene.toldSoFar(), expected);
        }
    }

    void tellsWhatStillWaitsOnceAProjectIsUnmuted()
    {
        Scene scene;
        scene.put("chat", "a, b", AgentStatus::Generating);
        QVERIFY(setMuted(*scene.settings, "A, B", true));
        scene.put("chat", "a, b", AgentStatus::Idle);
        QTRY_VERIFY(!scene.finishes.isInTurn("chat"));
        scene.ask("ls");
        QCOMPARE(scene.toldSoFar(), QStringList{});
        QVERIFY(setMuted(*scene.settings, "a, b", false));
        QTRY_COMPARE(scene.told, QStringList{"a, b / Fix: Wants to run a command"});
    }

    void keepsQuietHoursAcrossMidnight()
    {
        Scene scene;
        QVERIFY(scene.settings->set(setting::quietHours, "10 PM - 6.30"));
        for (const auto &[time, isQuiet] : {std::pair(QTime(21, 59), false),
                                            {QTime(22, 0), true},
                                            {QTime(6, 30), false},
                                            {QTime(6, 29), true}}) {
            scene.now.setTime(time);
            QCOMPARE(scene.alerts.isSilenced("chat"), isQuiet);
        }
        scene.ask("ls");
        scene.alerts.raiseTest();
        QVERIFY(scene.told.takeFirst().contains("Quiet hours are on"));
        scene.now.setTime({6, 30});
        QTRY_COMPARE(scene.told, QStringList{m_asking});
    }

    void tellsOfALossOnlyForAgentsThatWereWorking()
    {
        Scene scene;
        QCOMPARE(scene.toldSoFar(), QStringList{});
        scene.hub->roster.setWindows(&scene, {});
        QCOMPARE(scene.toldSoFar(), QStringList{});
        scene.hub->roster.setWindows(&scene, {{.id = "window"}});
        scene.put("chat", "blog", AgentStatus::Generating);
        scene.put("other", "shop", AgentStatus::Thinking);
        QCOMPARE(scene.toldSoFar(), QStringList{});
        scene.hub->roster.remove("chat");
        scene.hub->roster.setWindows(&scene, {});
        QTRY_COMPARE(scene.told, QStringList{"blog / Fix: Lost Cursor while this and 1 more were working"});
    }
};

const test::Registered<AlertsTest> registeredAlertsTest;

#include "AlertsTest.moc"
