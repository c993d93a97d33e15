#include "services/patrol/PatrolledTeam.h"
#include "support/Match.h"
#include "support/TestMain.h"

using namespace cr;
using test::PatrolledTeam;

/// What a report does to its task and to the inbox.
class ReportsTest : public QObject
{
    Q_OBJECT

    static QString named(int number, const QString &parties)
    {
        return QString("TASK-20260131-00%1-%2.md").arg(number).arg(parties);
    }

private slots:
    void closesATaskOnlyByAReportThatSaysDone()
    {
        PatrolledTeam team;
        team.start();
        const QStringList reports{"---\nstatus: failed\n---\nIt crashes",
                                  "---\nstatus: in_progress\n---\nHalf",
                                  "---\nstatus: blocked - need a password\n---\n# Deploy",
                                  "**Status:** blocked\n\n# Deploy\n" +
                                      QString("I tried.\n").repeated(2'000) + "Which key is it?",
                                  "# I looked at it",
                                  "# Cart\n\n**Status:** Done"};
        for (int at = 0; at < reports.size(); ++at) {
            team.write("tasks/" + named(at, "PM-to-DEV"), "Work");
            team.write("reports/" + named(at, "DEV-to-PM"), reports[at]);
        }
        team.catchUp();
        QCOMPARE(team.listed(), (QStringList{"004 unfinished", "003 blocked", "002 blocked", "001 unfinished",
                                             "000 failed", "005 reported"}));
        QCOMPARE(team.cards().join(u'|').remove("DEV in shop ").remove("TASK-20260131-"),
                 "has failed. 000: It crashes|"
                 "has not finished. 001: Half|"
                 "is blocked. 002: Deploy\nStatus: blocked - need a password|"
                 "is blocked. 003: Deploy\n…\nWhich key is it?|"
                 "reports, but does not say that the task is done. 004: I looked at it");
        QVERIFY(team.press("Close the task").ok);
        team.start();
        QCOMPARE(team.listed().last(), "000 reported");
        QCOMPARE(team.cards().size(), 4);
    }

    void asksAgainWhenABlockedReportAsksSomethingElse()
    {
        PatrolledTeam team;
        team.write("reports/" + named(1, "DEV-to-PM"), "Status: blocked\nWhich key?");
        team.start();
        QVERIFY(team.press("Dismiss").ok);
        team.write("reports/" + named(1, "DEV-to-PM"), "Status: blocked\nAnd which region?");
        team.catchUp();
        VERIFY_MATCH(team.cards().join(u'\n'), "And which region");
    }

    void keepsAnArchivedReportUntilItIsRead()
    {
        PatrolledTeam team;
        const QString task = named(1, "ADMIN-to-PM");
        const QString report = named(1, "PM-to-ADMIN");
        team.write("tasks/" + task, "Build the cart");
        team.write("reports/" + report, "---\nstatus: completed\n---\nIt is built");
        team.start();
        const QStringList card{"PM in shop reports to you. TASK-20260131-001: It is built"};
        QCOMPARE(team.cards(), card);
        team.move("tasks/" + task, "log/" + task);
        team.move("reports/" + report, "log/2026/" + report);
        team.catchUp();
        QCOMPARE(team.cards(), card);
        team.start();
        QCOMPARE(team.cards(), card);
        QCOMPARE(team.listed() + team.listed("archive"), QStringList{"001 reported"});
        QCOMPARE(team.listed("archive"), QStringList());

        QVERIFY(team.press("Dismiss").ok);
        team.catchUp();
        QCOMPARE(team.cards() + team.listed(), QStringList());
        QCOMPARE(team.listed("archive"), QStringList{"001 reported"});
        const auto file = team.open(team.overview()["archive"][0]["reportPath"].toString());
        QCOMPARE(file ? file->markdown : file.error().message, "It is built");
    }

    void tellsOfWhatWasArchivedBeforeItWasSeen()
    {
        PatrolledTeam team;
        team.write("tasks/" + named(2, "PM-to-DEV"), "Work");
        team.start();
        team.write("log/" + named(1, "PM-to-ADMIN"), "Done.");
        team.write("log/" + named(2, "DEV-to-PM"), "Status: failed");
        team.write("log/" + named(3, "QA-to-PM"), "Status: completed");
        team.write("log/" + named(4, "QA-to-ADMIN"), "---\ntype: task\n---\nWhich browser?");
        team.catchUp();
        QCOMPARE(team.cards(), (QStringList{"QA in shop asks you. TASK-20260131-004: Which browser?",
                                            "DEV in shop has failed. TASK-20260131-002",
                                            "PM in shop reports to you. TASK-20260131-001: Done."}));
        QCOMPARE(team.listed(), (QStringList{"004 delivered", "002 failed"}));
        QCOMPARE(team.listed("archive"), QStringList{"log/" + named(3, "QA-to-PM")});
    }

    void repeatsNothingAfterAnUpgrade()
    {
        PatrolledTeam team;
        const QJsonArray delivered{"delivered", "2026-01-31T10:00:00.000Z", "", 0};
        const QString failed = "reports/" + named(1, "DEV-to-PM");
        const QString read = "reports/" + named(2, "PM-to-ADMIN");
        const QString bare = "reports/" + named(3, "QA-to-PM");
        team.write(failed, "---\nstatus: failed\n---\n");
        team.write(read, "Here it is");
        team.write(bare, "Here it is");
        team.write("log/" + named(4, "PM-to-ADMIN"), "Done.");
        team.store({{"entries", QJsonObject{{failed.toLower(), delivered},
                                            {read.toLower(), delivered},
                                            {bare.toLower(), delivered}}},
                    {"dismissed", QJsonArray{read.toLower()}}});
        team.start();
        QCOMPARE(team.cards(), QStringList{"DEV in shop has failed. TASK-20260131-001"});
        // The one new file is that of catchUp().
        QCOMPARE(team.overview()["counters"]["files"].toInt(), 1);
    }
};

const test::Registered<ReportsTest> registeredReportsTest;

#include "ReportsTest.moc"
