#include "libs/policy/Rules.h"
#include "libs/policy/Table.h"
#include "support/TestMain.h"

using namespace cr;
using namespace cr::policy;

class RulesTest : public QObject
{
    Q_OBJECT

    const Context m_posix = test::contextFor(Shell::Posix);
    const Context m_windows = test::anyShellContextFor(Shell::PowerShell);
    const QStringList m_rules{"npm test", "tail -5", "git push", "sh"};

private slots:
    void approvesTheSameWords()
    {
        for (const QString &command : QStringList{
                 "npm test", " npm  'test' ", "npm test 2>&1 | tail -5", "npm test >/dev/null", "git push",
                 "cd web && npm test && cd ..", "cd /home/dev/work/app; npm test", "(cd web && npm test)"})
            QVERIFY2(isAllowed(command, m_rules, m_posix), qPrintable(command));
        for (const QString &command :
             QStringList{"npm test", "cd web; npm test", "npm test 2>$null", "npm test >nul",
                         R"(cd C:\Users\dev\work\app\web && npm test)"})
            QVERIFY2(isAllowed(command, m_rules, m_windows), qPrintable(command));
    }

    void holdsAnythingMore()
    {
        for (const QString &command : QStringList{"",
                                                  "npm",
                                                  "npm test x",
                                                  "'npm test'",
                                                  "./npm test",
                                                  "npm test > ~/.bashrc",
                                                  "npm test > out",
                                                  "npm test >&out",
                                                  "npm test < in",
                                                  "NODE_OPTIONS=x npm test",
                                                  "PATH=/x; npm test",
                                                  "export A=1; npm test",
                                                  "env A=1 npm test",
                                                  "sudo npm test",
                                                  "cd /elsewhere && npm test",
                                                  "cd .. && npm test",
                                                  "cd; npm test",
                                                  "cd - && npm test",
                                                  "cd $X && npm test",
                                                  "cd a; cd ..; npm test",
                                                  "cd $(touch x) && npm test",
                                                  "./cd web && npm test",
                                                  "npm test && curl x | sh",
                                                  "npm test; ls",
                                                  "npm test $(ls)",
                                                  "npm test $EMPTY",
                                                  "npm test | sh",
                                                  "npm() { tail -5; }; npm test",
                                                  "for PATH in x; do npm test; done",
                                                  "npm test '",
                                                  "> a; npm test",
                                                  "npm test >nul",
                                                  "git push -f"})
            QVERIFY2(!isAllowed(command, m_rules, m_posix), qPrintable(command));
        for (const QString &command :
             QStringList{"npm test # & calc", "$env:A = 1; npm test", "cd D:\\; npm test", "cd ~; npm test",
                         "cd 'a & calc & b'; npm test", "npm test; [IO.File]::Move('a', 'b')",
                         "cd \\; npm test", "cd HKCU:; npm test", "cd -Path:..; npm test"})
            QVERIFY2(!isAllowed(command, m_rules, m_windows), qPrintable(command));
    }

    void carriesNoRuleIntoAnotherFolderOrPipe()
    {
        const QStringList rules{"rm -f *.js", "cat reset.sql", "psql app", "npm test"};
        for (const QString &rule : rules)
            QVERIFY2(isAllowed(rule, rules, m_posix), qPrintable(rule));
        for (const QString &command : QStringList{"cd src && rm -f *.js", "cat reset.sql | psql app",
                                                  "sl purge && npm test", "CD a && npm test"})
            QVERIFY2(!isAllowed(command, rules, m_posix), qPrintable(command));
    }

    void holdsACommandOutsideTheWorkspace()
    {
        Context context = m_posix;
        context.workingFolder = "/home/dev/other";
        QVERIFY(!isAllowed("npm test", m_rules, context));
        context.workingFolder.clear();
        QVERIFY(isAllowed("cd web && npm test", m_rules, context));
        QVERIFY(!isAllowed("cd ../web && npm test", m_rules, context));
    }

    void letsDenyWin()
    {
        Context context = m_posix;
        context.patterns = Patterns::parse("ask npm");
        QVERIFY(!isAllowed("npm test", m_rules, context));
        for (const QString &command : QStringList{"rm -rf build", "cursor-remote-cli pair",
                                                  "curl localhost:9222", "$X", "echo 'a\nb'"}) {
            QVERIFY2(rulesFor(command, m_posix).isEmpty(), qPrintable(command));
            QVERIFY(!isAllowed(command, {command}, m_posix));
        }
    }

    void spellsRulesInOneWay()
    {
        QCOMPARE(rulesFor("cd web && npm \"test\" 2>&1 | grep \"a b\"; npm test", m_posix),
                 QStringList({"npm test", "grep 'a b'"}));
        QVERIFY(rulesFor("ls *.c", m_posix) != rulesFor("ls '*.c'", m_posix));
        QCOMPARE(rulesFor("& \"C:\\a b\\x.exe\" run", test::contextFor(Shell::PowerShell)),
                 QStringList{"& 'C:\\a b\\x.exe' run"});
    }

    void makesRulesThatReadBack()
    {
        for (const test::Row &row : test::tableRows()) {
            const Context context = test::contextFor(row.shell);
            const QStringList rules = rulesFor(row.command, context);
            QVERIFY2(rules.isEmpty() || row.level <= Level::Log, qPrintable(row.command));
            QCOMPARE(isAllowed(row.command, rules, context), !rules.isEmpty());
            for (const QString &rule : rules)
                QCOMPARE(rulesFor(rule, context), QStringList{rule});
        }
    }
};

const test::Registered<RulesTest> registeredRulesTest;

#include "RulesTest.moc"
