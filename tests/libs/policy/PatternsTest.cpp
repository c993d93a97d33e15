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
