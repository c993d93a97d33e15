#include "services/alerts/FinishWatch.h"
#include "hub/HubScene.h"
#include "support/TestMain.h"

#include <QSignalSpy>

using namespace cr;

class FinishWatchTest : public QObject
{
    Q_OBJECT

private slots:
    void takesNeitherAPauseNorAFailureNorALossForAFinish()
    {
        using enum AgentStatus;
        test::HubScene scene;
        const FinishWatch watch(scene.hub->roster, std::chrono::milliseconds(1));
        const QSignalSpy finishes(&watch, &FinishWatch::finished);
        const auto play = [&scene](const QString &chatId, const QList<AgentStatus> &statuses) {
            for (const AgentStatus status : statuses)
                scene.hub->roster.put(&scene, {.id = chatId, .status = status}, {});
        };
        play("paused", {Generating, Idle, RunningTool});
        play("failed", {Generating, Failed, Idle});
        play("lost", {Generating, Unknown});
        play("never started", {Idle});
        play("done", {Generating, WaitingApproval, Idle});

        QTRY_COMPARE(finishes.size(), 1);
        QCOMPARE(finishes.first(), (QVariantList{"done", true}));
        QVERIFY(watch.isInTurn("paused"));
        QVERIFY(!watch.isInTurn("done"));
    }
};

const test::Registered<FinishWatchTest> registeredFinishWatchTest;

#include "FinishWatchTest.moc"
