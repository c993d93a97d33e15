#include "services/review/changes/TurnWatch.h"

#include "support/Elements.h"
#include "support/TestMain.h"

using namespace cr;

class TurnWatchTest : public QObject
{
    Q_OBJECT

    /// A state is `idle`, `works`, `asks` or `hidden`, then its messages: digits are prompts, `t` a thought.
    static TurnWatch::Change show(TurnWatch &watch, const QString &state)
    {
        static const QHash<QString, AgentStatus> statuses{{"idle", AgentStatus::Idle},
                                                          {"asks", AgentStatus::WaitingApproval}};
        Messages messages;
        for (const QChar letter : state.section(u' ', 1)) {
            if (letter == u't')
                messages.append(std::make_shared<const Element>(Element{letter, Thought{}}));
            else
                messages.append(letter.isDigit() ? test::human(letter, "Go")
                                                 : test::assistant(letter, "Done"));
        }
        return watch.see({.status = statuses.value(state.section(u' ', 0, 0), AgentStatus::Generating),
                          .health = {state.startsWith("hidden") ? Health::State::Stale : Health::State::Ok}},
                         messages);
    }

private slots:
    /// For each state: `B` if a turn began, `x` if the last one is outdated, and otherwise a dot.
    void tellsWhenATurnBegins_data()
    {
        QTest::addColumn<QString>("states");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *name, const QString &states, const QString &expected) {
            QTest::newRow(name) << states << expected;
        };
        row("prompt, then work", "idle,idle 1,works 1,works 1a,idle 1a", ".xB..");
        row("an approval in mid-turn", "works 1,asks 1a,idle 1a,works 1ab", "B...");
        row("a queued prompt", "works 1,works 1a,works 1a2", "B.B");
        row("prompt and answer in one report", "idle 1a,works 1a2b", "xB");
        row("first seen in mid-turn", "works 1a,asks 1ab,works 1ab", "x..");
        row("first seen still thinking", "works 1a2t", "B");
        row("begun off screen", "works 1,hidden 1a,works 1a2b", "B.x");
        row("an old prompt scrolls into view", "works a,works 1a", ".x");
        row("edited and sent again", "works 1,idle 1a,idle 1,works 1", "B.xB");
    }

    void tellsWhenATurnBegins()
    {
        QFETCH(QString, states);
        QFETCH(QString, expected);
        TurnWatch watch;
        QString change;
        for (const QString &state : states.split(u','))
            change += QString(".Bx").at(static_cast<int>(show(watch, state)));
        QCOMPARE(change, expected);
    }
};

const test::Registered<TurnWatchTest> registeredTurnWatchTest;

#include "TurnWatchTest.moc"
