#include "libs/policy/Table.h"
#include "support/TestMain.h"

#include <QProcess>
#include <QRandomGenerator>
#include <QStandardPaths>

using namespace cr;
using namespace cr::policy;

namespace {

struct Disguised {
    Shell shell;
    QString text;
};

QString pickFrom(const QStringList &choices, QRandomGenerator &random)
{
    return choices[random.bounded(static_cast<int>(choices.size()))];
}

QString singleQuoted(QString text, Shell shell)
{
    if (shell == Shell::Posix)
        return u'\'' + text.replace("'", "'\\''") + u'\'';
    return u'\'' + text.replace("'", "''") + u'\'';
}

/// None of the neighbours moves or assigns, which would rightly change what the command means.
QString chained(const Disguised &command, QRandomGenerator &random)
{
    QStringList forms{"echo a && @@", "echo a || @@", "echo a\n@@", "@@\necho b"};
    if (command.shell == Shell::Posix)
        forms += {"ls; @@",
                  "(@@\n)",
                  "{ @@\n}",
                  "if true; then @@\nfi",
                  "echo $( @@\n)",
                  "x=\"$( @@\n)\"; echo $x",
                  "while true; do @@\ndone",
                  "ls & @@"};
    else if (command.shell == Shell::PowerShell)
        forms += {"ls; @@", "& { @@\n}", "if ($true) { @@\n}", "echo $( @@\n)", "try { @@\n} finally { ls }"};
    else
        forms += {"dir & @@", "echo a | more & @@"};
    return pickFrom(forms, random).replace("@@", command.text);
}

Disguised wrapped(const Disguised &command, QRandomGenerator &random)
{
    const QString prefix =
        pickFrom({"", "sudo ", "env A=1 ", "nohup ", "timeout 5 ", "sudo -u x nice "}, random);
    const QString forPosix = singleQuoted(command.text, Shell::Posix);
    if (command.shell == Shell::Posix)
        return {Shell::Posix,
                pickFrom({prefix + "bash -c ", prefix + "sh -ec ", "eval "}, random) + forPosix};
    if (command.shell == Shell::Cmd)
        return {Shell::Posix, prefix + "cmd.exe /c " + forPosix};
    const QByteArray utf16(reinterpret_cast<const char *>(command.text.utf16()), command.text.size() * 2);
    if (random.bounded(2) == 0)
        return {random.bounded(2) == 0 ? Shell::Cmd : Shell::PowerShell,
                "pwsh -enc " + QString::fromLatin1(utf16.toBase64())};
    return {Shell::Posix, prefix + "pwsh -NoProfile -Command " + forPosix};
}

QString requotedWord(const QString &word, Shell shell, QRandomGenerator &random)
{
    const qsizetype cut = random.bounded(static_cast<int>(word.size()));
    const QString head = word.left(cut);
    const QString tail = word.mid(cut);
    if (shell == Shell::Posix)
        return pickFrom({head + u'\\' + tail, head + u'\'' + tail + u'\'', u'"' + head + u'"' + tail,
                         head + "$'" + tail + u'\''},
                        random);
    if (shell == Shell::Cmd)
        return head + u'^' + tail;
    return cut == 0 ? word : head + u'\'' + tail + u'\'';
}

/// Only commands made of plain words and no keyword, where quoting cannot change the meaning.
QString requoted(const Disguised &command, QRandomGenerator &random)
{
    static const QRegularExpression plainCommand(R"(\A[\w /.:\\*~=-]+\z)");
    static const QRegularExpression keyword(R"(\A(if |return |rd/))");
    static const QRegularExpression plainWord(R"(\A[a-zA-Z/.-]+\z)");
    if (!plainCommand.match(command.text).hasMatch() || command.text.contains(keyword))
        return command.text;
    QStringList words = command.text.split(u' ');
    for (QString &word : words) {
        if (plainWord.match(word).hasMatch())
            word = requotedWord(word, command.shell, random);
    }
    return words.join(u' ');
}

} // namespace

class PropertyTest : public QObject
{
    Q_OBJECT

private slots:
    void noDisguiseLowersALevel()
    {
        const quint32 seed =
            qEnvironmentVariableIsSet("POLICY_SEED") ? qEnvironmentVariable("POLICY_SEED").toUInt() : 10;
        QRandomGenerator random(seed);
        for (const test::Row &row : test::tableRows()) {
            Context context = test::contextFor(row.shell);
            // What follows a broken command can complete it.
            const bool isBroken = judgeCommand(row.command, context).reason.startsWith("Could not be read");
            for (int round = 0; round < 12 && row.level > Level::Allow; ++round) {
                Disguised command{row.shell, row.command};
                command.text = requoted(command, random);
                for (int step = round % 4; step > 0; --step) {
                    if (isBroken || random.bounded(2) == 0)
                        command = wrapped(command, random);
                    else
                        command.text = chained(command, random);
                }
                context.shells = {command.shell};
                const Verdict verdict = judgeCommand(command.text, context);
                QVERIFY2(verdict.level >= row.level, qUtf8Printable(row.name + ": " + command.text));
                QVERIFY(command.text.contains(verdict.part));
            }
        }
    }

    /// bash only ever runs printf here: the pieces hold no command.
    void splitsWordsAsBashDoes()
    {
        const QString bash = QStandardPaths::findExecutable("bash");
        if (bash.isEmpty() || QSysInfo::kernelType() == "winnt")
            QSKIP("Needs bash.");
        const QStringList pieces{"a",           "-b",      " ",         "  ",     "\t",    "'c d'",
                                 "\"e f\"",     "''",      "\"\"",      "\\ ",    "\\\\",  "\\'",
                                 "\\\"",        R"("\$")", R"("\g")",   "'\\'",   "\"'\"", "'\"'",
                                 "$'\\x41\\t'", "$'\\''",  "$'\\101z'", "$\"h\"", "\\\n",  "i#",
                                 "=",           "';'",     "\"|\"",     "\\&",    "j{k,l}"};
        QRandomGenerator random(10); // NOLINT(cert-msc32-c,cert-msc51-cpp): the same cases on every run.
        QStringList commands;
        while (commands.size() < 500) {
            QString command = "printf '%s\\0' first ";
            for (int count = random.bounded(1, 7); count > 0; --count)
                command += pickFrom(pieces, random);
            commands.append(command);
        }
        QProcess process;
        process.start(bash, {"--norc", "-c", commands.join("\nprintf '\\1'\n")});
        QVERIFY(process.waitForFinished());
        const QStringList outputs =
            QString::fromUtf8(process.readAllStandardOutput().replace('\0', '\2')).split(u'\1');
        QCOMPARE(outputs.size(), commands.size());
        for (qsizetype index = 0; index < commands.size(); ++index) {
            const Verdict verdict = judgeCommand(commands[index], test::contextFor(Shell::Posix));
            QVERIFY2(verdict.parts.value(0).mid(2) == outputs[index].chopped(1).split(u'\2'),
                     qPrintable(commands[index]));
        }
    }
};

const test::Registered<PropertyTest> registeredPropertyTest;

#include "PropertyTest.moc"
