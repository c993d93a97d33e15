#include "services/alerts/Alerts.h"
#include "hub/HubScene.h"
#include "support/TestMain.h"

using namespace cr;

class AlertsTest : public QObject
{
    Q_OBJECT

private slots:
    void raisesEachRequestOnceAndQuotesNoCommand()
    {
        test::HubScene scene;
        Inbox &inbox = scene.hub->inbox;
        const Alerts alerts(*scene.hub);
        QStringList seen;
        connect(&alerts, &Alerts::raised, [&seen](const QList<Alert> &raised) {
            for (const Alert &alert : raised)
                seen.append(alert.chatId + u'|' + alert.subject + u'|' + alert.reason);
        });
        scene.hub->roster.put(&scene, {.id = "chat", .title = "Fix feed", .project = "blog"}, {});

        inbox.post(&scene, "brief", {{.chatId = "brief"}});
        inbox.post(&scene, "brief", {});
        scene.ask("export TOKEN=1");
        QTRY_COMPARE(seen, QStringList{"chat|blog / Fix feed|Wants to run a command"});

        scene.ask("export TOKEN=12");
        inbox.post(&scene, "gone", {{.chatId = "gone", .kind = Request::Kind::Question}});
        QTRY_COMPARE(seen.size(), 2);
        QCOMPARE(seen.last(), "gone|A closed chat|Has a question");
    }
};

const test::Registered<AlertsTest> registeredAlertsTest;

#include "AlertsTest.moc"
