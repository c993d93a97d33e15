#include "sources/cursor/hooks/TurnState.h"
#include "support/TestMain.h"

using namespace cr;
using namespace cr::cursor;

class TurnStateTest : public QObject
{
    Q_OBJECT

    using Heard = HookEvent::Kind;
    using Logged = LogEvent::Kind;
    using TurnPhase = TurnState::Phase;

    static QDateTime at(int second) { return QDateTime::fromSecsSinceEpoch(1'000'000 + second); }

    static HookCall call(Heard kind, const QString &turnId, int second, const QString &status = {})
    {
        return {.id = QString::number(second),
                .event = {.kind = kind, .turnId = turnId, .status = status},
                .startedAt = at(second)};
    }

private slots:
    void doesNotTakeALateLineOfTheLogForTheEndOfTheNextTurn()
    {
        TurnState turn;
        turn.hear(call(Heard::Prompt, "1", 0));
        turn.hear(call(Heard::Stop, "1", 21, "completed"));
        turn.hear(call(Heard::Prompt, "2", 22));
        turn.read({.kind = Logged::Ended, .at = at(20)});
        QCOMPARE(turn.phase(), TurnPhase::Working);
    }

    void tellsAnOvertakenStopFromThatOfASteeredTurn()
    {
        for (const int second : {21, 90}) {
            TurnState turn;
            turn.hear(call(Heard::Prompt, "1", 0));
            turn.hear(call(Heard::Prompt, "2", 20));
            QCOMPARE(turn.hear(call(Heard::Stop, "1", second, "completed")), second == 90);
        }
    }

    void keepsAStopUntilAnotherTurn()
    {
        TurnState turn;
        turn.stop({});
        turn.read({.kind = Logged::Ended, .at = at(0)});
        turn.hear(call(Heard::BeforeShell, "1", 5));
        turn.hear(call(Heard::Stop, "1", 9, "completed"));
        QVERIFY2(turn.stoppedTurnId(), "A subagent may still be at work");
        turn.hear(call(Heard::BeforeShell, "2", 30));
        QVERIFY(!turn.stoppedTurnId());
    }

    void endsAWaitWhenTheAgentGoesOnButNotForAParallelStep()
    {
        TurnState turn;
        turn.read({.kind = Logged::Waits, .at = at(0)});
        turn.hear(call(Heard::BeforeShell, "1", 1));
        QVERIFY(turn.waitsAtDesk());
        turn.hear(call(Heard::BeforeShell, "1", 30));
        QVERIFY(!turn.waitsAtDesk());

        turn.read({.kind = Logged::Waits, .toolCallId = "31", .at = at(31)});
        turn.hear(call(Heard::AfterTool, "1", 31));
        QVERIFY(!turn.waitsAtDesk());
    }

    void doubtsAPromptThatTheLogDoesNotFollow()
    {
        TurnState turn;
        turn.read({.kind = Logged::Ended, .at = at(0)});
        turn.hear(call(Heard::Prompt, "1", 20));
        QVERIFY(turn.isOnlyPrompted());
        turn.read({.kind = Logged::Began, .at = at(19)});
        QVERIFY(!turn.isOnlyPrompted());
    }
};

const test::Registered<TurnStateTest> registeredTurnStateTest;

#include "TurnStateTest.moc"
