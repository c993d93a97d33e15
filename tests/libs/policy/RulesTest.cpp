#include "libs/policy/Rules.h"
#include "libs/policy/Table.h"
#include "support/TestMain.h"

#include <QRandomGenerator>

using namespace cr;
using namespace cr::policy;

class RulesTest : public QObject
{
    Q_OBJECT

    const Context m_posix = test::contextFor(Shell::Posix);
    const Context m_windows = test::anyShellContextFor(Shell::PowerShell);
    const QStringList m_rules{"npm test", "tail -5", "git push", "sh", "cd web && npm test"};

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
        const QStringList rules{"rm -f *.log", "cat reset.sql", "psql app", "npm test"};
        for (const QString &rule : rules)
            QVERIFY2(isAllowed(rule, rules, m_posix), qPrintable(rule));
        for (const QString &command : QStringList{"cd src && rm -f *.log", "cat reset.sql | psql app",
                                                  "sl purge && npm test", "CD a && npm test"})
            QVERIFY2(!isAllowed(command, rules, m_posix), qPrintable(command));
    }

    void keepsARuleToItsFolder()
    {
        const QStringList rules = rulesFor("cd infra/staging && make apply", m_posix);
        QCOMPARE(rules, QStringList{"cd infra/staging && make apply"});
        QVERIFY(isAllowed("cd infra; cd ./staging/ && make apply", rules, m_posix));
        QVERIFY(isAllowed(R"(cd Infra\Staging; make apply)", rules, m_windows));
        for (const QString &command :
             QStringList{"cd infra/prod && make apply", "make apply", "(cd infra/staging); make apply",
                         "cd infra/staging || make apply", "cd infra/staging & make apply",
                         "cd infra/staging | make apply", "false && cd infra/staging; make apply"})
            QVERIFY2(!isAllowed(command, rules + QStringList{"false"}, m_posix), qPrintable(command));

        Context context = m_posix;
        context.workingFolder += "/infra/staging";
        QVERIFY(isAllowed("make apply", rules, context));
        QVERIFY(!isAllowed("npm test", m_rules, context));
    }

    void keepsTheConditionOfWhatIsLogged()
    {
        const QStringList rules = rulesFor("npm test && git push", m_posix);
        QCOMPARE(rules, QStringList({"npm test", "npm test && git push"}));
        for (const QString &command : QStringList{"npm test", "npm test 2>&1 && git push"})
            QVERIFY2(isAllowed(command, rules, m_posix), qPrintable(command));
        for (const QString &command : QStringList{"git push", "npm test; git push", "npm test || git push"})
            QVERIFY2(!isAllowed(command, rules, m_posix), qPrintable(command));
        QVERIFY(isAllowed("npm test && git push", m_rules, m_posix));
    }

    void approvesARandomChainInItsOwnFolderOnly()
    {
        const QStringList folders{"web", "web/app", "'my docs'", "./-x", "infra/prod", "é", "'a;b'", "."};
        const QStringList steps{"npm test", "make 'a b'", "git push", "./run -v", "ls | wc -l", "touch x"};
        const QStringList links{" && ", "; ", "\n"};
        QRandomGenerator random(21); // NOLINT(cert-msc32-c,cert-msc51-cpp): the same cases on every run.
        const auto pick = [&](const QStringList &all) { return all[random.bounded(int(all.size()))]; };
        for (int round = 0; round < 300; ++round) {
            const Context context = test::contextFor(round % 2 == 0 ? Shell::Posix : Shell::PowerShell);
            QString chain = pick(steps);
            for (int count = random.bounded(3); count > 0; --count) {
                chain += pick(links);
                chain += pick(steps);
            }
            const QString folder = pick(folders);
            const QString command = QString("cd %1 && %2").arg(folder, chain);
            const QStringList rules = rulesFor(command, context);
            const QString other = pick(folders);
            QVERIFY2(isAllowed(QString("cd %1; %2").arg(other, chain), rules, context) == (other == folder),
                     qPrintable(command + " in " + other));
            for (const QString &rule : rules)
                QVERIFY2(isAllowed(rule, rules, context), qPrintable(rule));
        }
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
        for (const QString &command : QStringList{"rm -rf src", "cursor-remote-cli pair",
                                                  "curl localhost:9222", "$X", "echo 'a\nb'"}) {
            QVERIFY2(rulesFor(command, m_posix).isEmpty(), qPrintable(command));
            QVERIFY(!isAllowed(command, {command}, m_posix));
        }
    }

    void spellsRulesInOneWay()
    {
        QCOMPARE(rulesFor("cd web && npm \"test\" 2>&1 | grep \"a b\"; npm test", m_posix),
                 QStringList({"cd web && npm test", "cd web && grep 'a b'"}));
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
                QVERIFY2(rulesFor(rule, context).contains(rule), qPrintable(rule));
        }
    }
};

const test::Registered<RulesTest> registeredRulesTest;

#include "RulesTest.moc"
