#include "libs/policy/Table.h"
#include "support/TestMain.h"

using namespace cr;
using namespace cr::policy;

class PatternsTest : public QObject
{
    Q_OBJECT

    static Context with(const QString &patterns)
    {
        Context context = test::contextFor(Shell::Posix);
        context.patterns = Patterns::parse(patterns);
        return context;
    }

private slots:
    void reportsEachInvalidLineAndKeepsTheRest()
    {
        const Patterns patterns = Patterns::parse(QString(QChar::ByteOrderMark) +
                                                  "# mine\r\nBLOCK\tprod\rallow x\n\nask (\nlog\nlog a#b");
        QCOMPARE(patterns.size(), 2);
        QCOMPARE(patterns.problems().size(), 3);
        QVERIFY(patterns.problems()[0].message.startsWith("Line 3 starts with \"allow\""));
        QVERIFY(patterns.problems()[1].message.contains("parenthesis"));
        QCOMPARE(patterns.problems()[2].line, 6);
    }

    void readsALineAsItWasMeant_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("caught");
        QTest::addColumn<QString>("spared");
        const auto row = [](const char *line, const QString &caught, const QString &spared) {
            QTest::newRow(line) << QString::fromUtf8(line) << caught << spared;
        };
        row("block ^helm upgrade  # never", "helm upgrade a", "helm list");
        row("block ^helm upgrade\t#never", "helm upgrade a", "helm list");
        row("block ^helm upgrade // never", "helm upgrade a", "helm list");
        row("block echo \\#1", "echo #1", "echo 1");
        row("block echo[ #]1", "echo 1", "echo 2");
        row(R"(block "npm publish")", "npm publish", "npm test");
        row("block '^npm publish' # no", "npm publish", "npm test");
        row("block `npm publish`", "npm publish", "npm test");
        row("block “npm publish”", "npm publish", "npm test");
        row("block \"echo # 1\"", "echo # 1", "echo 1");
        row("block /npm publish/", "npm publish", "npm test");
        row("block /^deploy.*prod$/i", "deploy prod", "deploy test");
        row("block /publish/gi", "npm publish", "npm test");
        row("block /etc/", "ls /etc/ssl", "git fetch");
        row("block /srv/data/", "ls /srv/data/a", "ls my/srv/database");
        row("block npm  \tpublish", "npm publish", "npm test");
        row(R"(block .\deploy.ps1)", R"(pwsh -f '.\deploy.ps1')", "pwsh -f test.ps1");
        row("block ^ls $SECRETS", "ls $SECRETS", "ls $HOME");
    }

    void readsALineAsItWasMeant()
    {
        QFETCH(QString, line);
        QFETCH(QString, caught);
        QFETCH(QString, spared);
        const Context context = with(line);
        QVERIFY(context.patterns.problems().isEmpty());
        QCOMPARE(judgeCommand(caught, context).level, Level::Block);
        QVERIFY(judgeCommand(spared, context).level < Level::Ask);
    }

    void namesALineWhoseMeaningIsInDoubt()
    {
        for (const QString &line :
             QStringList{"block # soon", "block \"\"", "block /publish/", "block = npm publish",
                         "block npm publish, yarn publish", "block npm publish | yarn publish",
                         "block git push * --force", R"(block "npm publish" "yarn publish")",
                         "block \"npm publish"}) {
            const QList<PatternProblem> problems = Patterns::parse("# mine\n" + line).problems();
            QVERIFY2(problems.size() == 1 && problems[0].message.startsWith("Line 2 "), qPrintable(line));
        }
    }

    void onlyRaises()
    {
        const Context context = with("log deploy\nblock deploy.*PROD\nlog rm");
        QCOMPARE(judgeCommand("./deploy test", context).level, Level::Log);
        QCOMPARE(judgeCommand("ls; ./deploy prod", context).part, "./deploy prod");
        QCOMPARE(judgeCommand("./deploy prod", context).reason, "Matches your pattern on line 2.");
        QCOMPARE(judgeCommand("rm -rf /", context).level, Level::Block);
        QCOMPARE(judgePrompt("deploy to prod", context).level, Level::Ask);
    }

    void seesThroughQuotesAndWrappers()
    {
        QCOMPARE(judgeCommand("ls && env A=1 sh -c \"he'lm'   upgrade\"", with("block ^helm upgrade")).level,
                 Level::Block);
    }

    void asksWhenAPatternTakesTooLong()
    {
        const QString many = "echo " + QString(50'000, u'a') + "!b";
        for (const QString &pattern : QStringList{"block (a+)+b", "block a\\w*b", "block (a|aa)+$"}) {
            const Verdict verdict = judgeCommand(many, with(pattern));
            QCOMPARE(verdict.level, Level::Ask);
            QVERIFY(verdict.reason.contains("too long"));
        }
        QCOMPARE(judgeCommand(many, with("block prod|staging")).level, Level::Allow);
    }
};

const test::Registered<PatternsTest> registeredPatternsTest;

#include "PatternsTest.moc"
