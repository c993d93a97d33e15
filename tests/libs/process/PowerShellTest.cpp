#include "libs/process/PowerShell.h"
#include "libs/process/Backend.h"
#include "libs/process/Process.h"
#include "support/TestMain.h"

#include <QDir>

using namespace cr;
using namespace std::chrono_literals;

class PowerShellTest : public QObject
{
    Q_OBJECT

    const std::atomic_bool m_isStopped = false;

    /// The exit code, and then the words of the output.
    QString run(const QString &program, const QString &command,
                process::Steps steps = process::Steps::LastDecides) const
    {
        const process::Job job{program, process::powerShellArguments(steps), QDir::tempPath(),
                               command.toUtf8()};
        const auto ending = process::localBackend().run(job, {120s, m_isStopped});
        return QString("%1 %2").arg(ending->exitCode.value_or(-1)).arg(ending->output).simplified();
    }

    static QStringList installed(const QStringList &names)
    {
        QStringList paths;
        for (const QString &name : names)
            paths.append(process::findProgram(name, {}));
        paths.removeAll(QString());
        paths.removeDuplicates();
        return paths;
    }

    static void addColumns()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("expected");
    }

    static void row(const char *name, const char *command, const char *expected)
    {
        QTest::newRow(name) << QString::fromUtf8(command) << QString::fromUtf8(expected);
    }

private slots:
    void runsAlikeInEachVersion_data()
    {
        addColumns();
        row("and", "node -p 1 && node -e 'process.exit(3)' && node -p 2", "3 1");
        row("or", "node -e 'process.exit(3)' && echo no || echo yes; echo a || echo b && node -p 1",
            "0 yes a 1");
        row("a failure that is handled", "node -e 'process.exit(3)' || echo handled", "0 handled");
        row("a cmdlet that fails", "Get-Item absent 2>$null && echo no", "1");
        row("text, brackets and lines",
            "echo 'a && b' && # c || d\n  1, 2 |\n  ForEach-Object { echo $_ && echo \"$(3)\" }\necho ✓",
            "0 a && b 1 3 2 3 ✓");
        row("a redirected standard error",
            "$null = node -e 'console.error(1)' 2>&1 && node -e 'console.error(2)' 2>$null", "0");
        // What 5.1 makes of the row above, for where only 7 is installed.
        row("its error record", "Write-Error -ErrorId NativeCommandError warning 2>$null", "0");
        row("text piped to a program", "'é✓' | node -e 'process.stdin.pipe(process.stdout)'", "0 é✓");
    }

    void runsAlikeInEachVersion()
    {
        QFETCH(QString, command);
        QFETCH(QString, expected);
        const QStringList programs = installed({"pwsh.exe", "pwsh", "powershell.exe"});
        if (programs.isEmpty())
            QSKIP("PowerShell is not installed");
        for (const QString &program : programs)
            QCOMPARE(run(program, command), expected);
    }

    void failsACheckIfAnyStepFails_data()
    {
        addColumns();
        row("lines", "node -p 1\nnode -e 'process.exit(3)' # a; b\nnode -p 2", "3 1");
        row("a cmdlet", "Get-Item absent 2>$null; node -p 2", "1");
        row("a chain", "node -e 'process.exit(3)' && echo no\nnode -p 2", "3");
        row("a step that may fail", "node -e 'process.exit(3)' || true\nnode -p 2", "0 2");
        row("a pipe in a loop",
            "foreach ($code in 3, 0) { $text = node -e ('process.exit(' + $code + ')') | Out-String }", "3");
        row("handled, with text and blocks",
            "node -e 'process.exit(3)' || echo 'a; b'\n$map = @{ c = 1; d = 2 }\nif ($map.c -eq 2) { echo no "
            "}\n"
            "else { 1, 2 | Where-Object { $_ -eq $map.d } && echo \"$(3)\" }\necho e || echo no; node -p 4",
            "0 a; b 2 3 e 4");
    }

    void failsACheckIfAnyStepFails()
    {
        QFETCH(QString, command);
        QFETCH(QString, expected);
        const QStringList programs = installed({"pwsh.exe", "pwsh", "powershell.exe"});
        if (programs.isEmpty())
            QSKIP("PowerShell is not installed");
        for (const QString &program : programs)
            QCOMPARE(run(program, command, process::Steps::AllMustPass), expected);
    }

    void leavesAChainInBracketsToVersion7()
    {
        const QStringList programs = installed({"pwsh.exe", "pwsh"});
        if (programs.isEmpty())
            QSKIP("PowerShell is not installed");
        QCOMPARE(run(programs.first(), "(node -p 1 && node -e 'process.exit(3)') && echo no"), "3 1");
    }

    void letsPythonPrintAnyLetter()
    {
        const QString python = process::findFirstProgram({"python.exe", "python3"}, {});
        // What Windows has under that name only opens its shop.
        if (python.isEmpty() || python.contains("WindowsApps"))
            QSKIP("Python is not installed");
        const auto ending = process::localBackend().run(
            {python, {"-c", "import sys; print(sys.flags.utf8_mode, chr(10003))"}, QDir::tempPath()},
            {120s, m_isStopped});
        QVERIFY(ending);
        QCOMPARE(ending->output, QString::fromUtf8("1 ✓\n"));
    }
};

const test::Registered<PowerShellTest> registeredPowerShellTest;

#include "PowerShellTest.moc"
