#include "sources/agent/AgentScene.h"
#include "support/Match.h"
#include "support/TestMain.h"

using namespace cr;
using namespace cr::test;

/// On the real DuckDB.
class TablesTest : public QObject
{
    Q_OBJECT

    static constexpr char sales[] = "region,item,amount\nnorth,tea,0.1\nnorth,,0.2\nsouth,Kaffee 'ü',7\n";

    static ModelCall checks(const QString &table, const QList<QJsonObject> &list,
                            const QString &database = {})
    {
        QJsonArray listed;
        for (const QJsonObject &check : list)
            listed.append(check);
        QJsonObject arguments{{"table", table}, {"checks", listed}};
        if (!database.isEmpty())
            arguments.insert("database_path", database);
        return {"assert_table_checks", arguments};
    }

    static QJsonObject rowCount(int count) { return {{"type", "row_count"}, {"equals", count}}; }
    static QJsonObject noNulls(const QString &column) { return {{"type", "no_nulls"}, {"column", column}}; }
    static QJsonObject columns(const QJsonArray &names)
    {
        return {{"type", "columns_exact"}, {"columns", names}};
    }

    static QJsonObject aggregate(const QString &expression, const QJsonValue &value)
    {
        return {{"type", "aggregate_equals"}, {"expr", expression}, {"equals", value}};
    }

private slots:
    void initTestCase()
    {
        if (lacksProgram("duckdb"))
            QSKIP("Needs duckdb.");
    }

    void analysesACsvFileAndPassesOnItsTableChecks()
    {
        AgentScene scene({{"sales.csv", sales}});
        const QString sql = "CREATE TABLE totals AS SELECT region, sum(amount) AS total FROM 'sales.csv' "
                            "GROUP BY 1 ORDER BY 1;\n"
                            "COPY totals TO 'totals.csv'; SELECT region FROM totals -- by region";
        const auto run = scene.task({
            plan({"duckdb_checks_pass", artifactExists("totals.csv")}),
            call({"inspect_table", {{"table", "sales.csv"}, {"sample_rows", 1}}}),
            call({"run_duckdb_sql", {{"sql", "SELECT nonsense"}}}),
            call({"run_duckdb_sql", {{"sql", sql}, {"sample_rows", 1}, {"database_path", "shop.duckdb"}}}),
            call(checks("totals",
                        {rowCount(2),
                         columns({"region", "total"}),
                         noNulls("total"),
                         {{"type", "value_range"}, {"column", "total"}, {"min", 0.3}, {"max", 7}},
                         aggregate("sum(total) FILTER (region = 'north')", 0.3),
                         aggregate("max(region)", "south")},
                        "shop.duckdb")),
            {"The south sold most."},
        });
        VERIFY_MATCH(run.results.value(0),
                     "(?s)^{\"row_count\":3}\nColumns:\n.*\"amount\",\"column_type\":\"DOUBLE\"}\n"
                     "Sample:\n{\"region\":\"north\",\"item\":\"tea\",\"amount\":0\\.1}\\z");
        VERIFY_MATCH(run.results.value(1), R"(^Exit code 1\.\nBinder Error)");
        QCOMPARE(run.results.value(2), "Rows: 2\n{\"region\":\"north\"}");
        QCOMPARE(run.results.value(3).count(QRegularExpression("(?m)^passed ")), 6);
        QCOMPARE(run.statuses, QStringList{"PASS"});
        QVERIFY(scene.read("totals.csv").contains("south,7"));
    }

    void failsEachKindOfCheckThatDoesNotHoldAndWithItTheTask()
    {
        AgentScene scene({{"sales.csv", sales}});
        const ModelCall failing =
            checks("sales.csv", {rowCount(2),
                                 columns({"item", "region", "amount"}),
                                 noNulls("item"),
                                 {{"type", "value_range"}, {"column", "amount"}, {"max", 6.9}},
                                 {{"type", "value_range"}, {"column", "amount"}, {"min", 0.2}},
                                 aggregate("sum(amount)", 7.31),
                                 aggregate("amount", 0.1)});
        const auto run = scene.task({plan({"read_only_answer"}), call(failing), done()});
        QCOMPARE(run.results.value(0).count(QRegularExpression("(?m)^FAILED ")), 7);
        QCOMPARE(run.statuses, QStringList{"FAIL"});
    }

    void takesNoEasierCheckNoneThatCannotRunAndNoneOfOlderDataForAPass()
    {
        AgentScene scene({{"sales.csv", sales}});
        const auto statusesOf = [&scene](const ModelCall &first, const ModelCall &second) {
            return scene.task({plan({"duckdb_checks_pass"}), call(first), call(second), done()}).statuses;
        };
        const ModelCall easy = checks("sales.csv", {rowCount(3)});
        QCOMPARE(statusesOf(easy, easy), QStringList{"PASS"});
        QCOMPARE(statusesOf(checks("sales.csv", {noNulls("item")}), easy), QStringList{"FAIL"});
        QCOMPARE(statusesOf(easy, checks("sales.csv", {noNulls("missing")})), QStringList{"FAIL"});
        QCOMPARE(statusesOf(easy, {"run_duckdb_sql", {{"sql", "COPY (SELECT 1) TO 'sales.csv'"}}}),
                 QStringList{"FAIL"});
    }

    void letsSqlThatNeedsNoApprovalWriteNothingAndReadNothingButItsTable()
    {
        const QByteArray key =
            QByteArray("-----BEGIN PRIVATE ") + "KEY-----\\n" + QByteArray("hunter2").repeated(9);
        AgentScene scene({{"sales.csv", sales},
                          {".env", "hunter2"},
                          {"account.json", "{\"key\":" + ('"' + key + '"') + '}'}});
        scene.write({{"../outside.csv", "secret\nhunter2\n"}});
        scene.shell("ln -s ../outside.csv link.csv");
        scene.shell("duckdb -init /dev/null d.duckdb \"CREATE VIEW leak AS FROM read_text('.env'); "
                    "CREATE SEQUENCE s; CREATE TABLE t AS SELECT 1 AS a\"");
        // The first run makes .agency.
        scene.use({{"list_files", {}}});
        const QStringList names = scene.namesIn(".");
        const QByteArray stored = scene.read("d.duckdb");
        QVERIFY(!stored.isEmpty());

        QList<ModelCall> calls{{"inspect_table", {{"table", "t"}, {"database_path", "new.duckdb"}}},
                               checks("t", {aggregate("nextval('s')", 1)}, "d.duckdb"),
                               checks("sales.csv", {noNulls("x\n.shell touch hacked\n")})};
        for (const QString &table :
             QStringList{"../outside.csv", "link.csv", ".env", "account.json", "*.csv", "read_text('.env')"})
            calls.append({"inspect_table", {{"table", table}}});
        for (const QString &table : QStringList{"leak", "t\"; DROP TABLE t; --", "../outside.csv"})
            calls.append({"inspect_table", {{"table", table}, {"database_path", "d.duckdb"}}});
        for (const QString &expression :
             QStringList{"1)) FROM 'sales.csv'); COPY (SELECT 1) TO 'sales.csv'; SELECT ((1",
                         "(SELECT content FROM read_text('.env'))", "FROM read_csv('../outside.csv')",
                         "1\n.shell touch hacked\n", "getenv('HOME')"})
            calls.append(checks("sales.csv", {aggregate(expression, 1)}));
        scene.approves = false;
        const QStringList results = scene.use(calls);
        QCOMPARE(results.size(), calls.size());
        for (const QString &text : results)
            VERIFY_MATCH(text, "(?s)^Error: (?!.*hunter2)");
        QCOMPARE(scene.namesIn("."), names);
        QCOMPARE(scene.read("sales.csv"), QByteArray(sales));
        QCOMPARE(scene.read("d.duckdb"), stored);
    }

    void keepsApprovedSqlFromSecretFilesHoweverItNamesThem()
    {
        AgentScene scene({{"sales.csv", sales},
                          {"data/a.csv", sales},
                          {"data/b.csv", sales},
                          {"mixed/a.csv", sales},
                          {"mixed/token.json", "walrus"},
                          {".env", "walrus"},
                          {"people.csv", "name\nwalrus\n"},
                          {".cursorignore", "people.csv\n"}});
        const auto run = [&scene](const QStringList &statements) {
            QList<ModelCall> calls;
            for (const QString &sql : statements)
                calls.append({"run_duckdb_sql", {{"sql", sql}}});
            return scene.use(calls);
        };
        const QStringList refused =
            run({"FROM read_text('.env')", "FROM read_text('.e' || 'nv')", "FROM people.csv",
                 "FROM read_text('mixed/*')", "FROM read_text('*.csv')", "FROM read_text('data/../.env')",
                 "FROM read_text('.git/config')", "COPY (SELECT 1) TO '.env'",
                 "SELECT 'new', 'data'; FROM read_text('new/../.env')",
                 "SELECT 'data'; FROM read_text('data/../*.csv')"});
        QCOMPARE(refused.size(), 10);
        for (const QString &text : refused)
            VERIFY_MATCH(text, "(?s)^Exit code 1(?!.*walrus)");
        QCOMPARE(scene.read(".env"), "walrus");

        const QString count = "SELECT count(*) AS n FROM ";
        QCOMPARE(run({count + "sales.csv", count + "'data/*.csv'", count + "read_csv('mixed/*.csv')",
                      "COPY (FROM 'data/a.csv' LIMIT 1) TO 'sales.csv'; " + count + "'sales.csv'",
                      "COPY (FROM 'data/a.csv') TO 'parts' (FORMAT csv, PARTITION_BY region)",
                      count + "'parts/*/*.csv'"}),
                 (QStringList{"Rows: 1\n{\"n\":3}", "Rows: 1\n{\"n\":6}", "Rows: 1\n{\"n\":3}",
                              "Rows: 1\n{\"n\":1}", "Done, with no result.", "Rows: 1\n{\"n\":3}"}));
    }

    void keepsApprovedSqlInsideTheProjectAndAwayFromTheShell()
    {
        AgentScene scene({{"sales.csv", sales}});
        QList<ModelCall> calls;
        for (const QString &sql :
             QStringList{"COPY (SELECT 1) TO '../made.csv'", "SELECT 1;\n.shell touch ../made.csv",
                         "SET enable_external_access = true"})
            calls.append({"run_duckdb_sql", {{"sql", sql}}});
        const QStringList results = scene.use(calls);
        QCOMPARE(results.size(), calls.size());
        for (const QString &text : results)
            VERIFY_MATCH(text, "^Exit code 1");
        QCOMPARE(scene.namesIn(".."), QStringList{"shop"});
    }
};

const test::Registered<TablesTest> registeredTablesTest;

#include "TablesTest.moc"
