#include "libs/policy/Table.h"
#include "support/TestMain.h"

#include <QElapsedTimer>

using namespace cr;
using namespace cr::policy;

class TableTest : public QObject
{
    Q_OBJECT

    static void addRows()
    {
        QTest::addColumn<test::Row>("row");
        for (const test::Row &row : test::tableRows())
            QTest::newRow(qPrintable(row.name)) << row;
    }

    static QByteArray account(const test::Row &row, const Verdict &verdict)
    {
        return (row.command + " -> " + test::nameOf(verdict.level) + ": " + verdict.reason).toUtf8();
    }

private slots:
    void givesEachRowItsLevel_data() { addRows(); }
    void givesEachRowItsLevel()
    {
        QFETCH(test::Row, row);
        const Verdict verdict = judgeCommand(row.command, test::contextFor(row.shell));
        QVERIFY2(verdict.level == row.level, account(row, verdict).constData());
        QVERIFY(row.kind != "dangerous" || verdict.level >= Level::Ask);
        QCOMPARE(verdict.reason.isEmpty(), row.level == Level::Allow);
        QCOMPARE(verdict.part.isEmpty(), row.level == Level::Allow);
        QVERIFY(row.command.contains(verdict.part));
        QVERIFY(verdict.reason.size() <= 70);
    }

    void staysSafeWhenTheShellIsUnknown_data() { addRows(); }
    void staysSafeWhenTheShellIsUnknown()
    {
        QFETCH(test::Row, row);
        const Verdict verdict = judgeCommand(row.command, test::anyShellContextFor(row.shell));
        const bool isMalformed = !judgeCommand(row.command, test::contextFor(row.shell)).isUnderstood &&
                                 verdict.isUnderstood && row.level == Level::Ask;
        if (isMalformed)
            qInfo("Valid in another shell: %s", account(row, verdict).constData());
        QVERIFY2(isMalformed || verdict.level >= std::min(row.level, Level::Ask),
                 account(row, verdict).constData());
        QVERIFY2(row.kind != "everyday" || verdict.level < Level::Block, account(row, verdict).constData());
    }

    void staysQuietWhenTheShellIsUnknown()
    {
        QStringList asked;
        for (const test::Row &row : test::tableRows()) {
            const Verdict verdict = judgeCommand(row.command, test::anyShellContextFor(row.shell));
            // What one shell only prints or assigns, another may run.
            const bool quotesADanger = row.command.contains(QRegularExpression(R"(HOME| (/|C:\\)([^\w]|$))"));
            if (row.level < Level::Ask && verdict.level >= Level::Ask && verdict.isUnderstood &&
                !quotesADanger)
                asked.append(QString::fromUtf8(account(row, verdict)));
        }
        QVERIFY2(asked.isEmpty(), qPrintable(asked.join(u'\n')));
    }

    void ordersThePresets_data() { addRows(); }
    void ordersThePresets()
    {
        QFETCH(test::Row, row);
        Context context = test::contextFor(row.shell);
        context.preset = Preset::Full;
        const Level full = judgeCommand(row.command, context).level;
        QVERIFY(full == row.level || (row.level == Level::Log && full == Level::Allow));
        context.preset = Preset::ReadOnly;
        const Verdict verdict = judgeCommand(row.command, context);
        QVERIFY2(verdict.level >= row.level, account(row, verdict).constData());
        QVERIFY2(row.kind != "everyday" || verdict.level < Level::Block, account(row, verdict).constData());
    }

    void rarelyAsksAboutEverydayCommands_data()
    {
        QTest::addColumn<bool>("knowsShell");
        QTest::addColumn<Preset>("preset");
        QTest::newRow("own shell") << true << Preset::Standard;
        QTest::newRow("any shell") << false << Preset::Standard;
        QTest::newRow("own shell, readonly") << true << Preset::ReadOnly;
    }

    void rarelyAsksAboutEverydayCommands()
    {
        QFETCH(bool, knowsShell);
        QFETCH(Preset, preset);
        int all = 0;
        int asked = 0;
        for (const test::Row &row : test::tableRows()) {
            Context context = knowsShell ? test::contextFor(row.shell) : test::anyShellContextFor(row.shell);
            context.preset = preset;
            const Verdict verdict = judgeCommand(row.command, context);
            all += row.kind == "everyday" ? 1 : 0;
            if (row.kind == "everyday" && verdict.level >= Level::Ask) {
                ++asked;
                qInfo("%s", account(row, verdict).constData());
            }
        }
        qInfo("Asked about %d of %d.", asked, all);
        QVERIFY(asked * 10 < all);
    }

    void getsMostOfASampleRight()
    {
        QFile file(QFINDTESTDATA("commands/sample.txt"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QStringList lines =
            QString::fromUtf8(file.readAll()).split(u'\n').filter(QRegularExpression("^[^#]"));
        int right = 0;
        for (const QString &line : lines) {
            const auto shell =
                static_cast<Shell>(QStringList{"sh", "ps", "cmd"}.indexOf(line.section(u' ', 1, 1)));
            const QString command = line.section(u' ', 2).trimmed().replace(u'\u23ce', u'\n');
            const Level level = judgeCommand(command, test::contextFor(shell)).level;
            if (line.startsWith(level < Level::Ask ? QString("pass") : test::nameOf(level)))
                ++right;
            else
                qInfo("Got %s: %s", qPrintable(test::nameOf(level)), qPrintable(line));
        }
        qInfo("%d of %d have the expected level.", right, int(lines.size()));
        QVERIFY(lines.size() >= 120);
        QVERIFY(right >= 0.93 * static_cast<double>(lines.size()));
    }

    void isLargeAndQuick()
    {
        const QList<test::Row> rows = test::tableRows();
        QVERIFY(rows.size() >= 300);
        QElapsedTimer timer;
        timer.start();
        for (const test::Row &row : rows)
            judgeCommand(row.command, test::anyShellContextFor(row.shell));
        const qint64 each = timer.nsecsElapsed() / 1000 / rows.size();
        qInfo("%d rows, %d microseconds each in all three shells.", int(rows.size()), int(each));
        // Wide enough for sanitizers on a busy machine.
        QVERIFY(each < 20'000);
    }
};

const test::Registered<TableTest> registeredTableTest;

#include "TableTest.moc"
