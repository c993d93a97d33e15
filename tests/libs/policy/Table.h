#pragma once

#include "libs/policy/Policy.h"

#include <QFile>
#include <QTest>

namespace cr::test {

/// The files in commands/ have one row a line: the level under the standard preset, then the command, with
/// U+23CE for a line break. `[dangerous]`, `[notable]`, `[harmless]` and `[everyday]` start the kinds of row;
/// everyday commands are an agent's read-only ones.
struct Row {
    QString name;
    policy::Shell shell = policy::Shell::Posix;
    QString kind;
    policy::Level level = policy::Level::Allow;
    QString command;
};

inline QStringList levelNames()
{
    return {"allow", "log", "ask", "block"};
}

inline QString nameOf(policy::Level level)
{
    return levelNames()[static_cast<int>(level)];
}

inline QList<Row> tableRows()
{
    using enum policy::Shell;
    QList<Row> rows;
    for (const auto &[name, shell] :
         {std::pair(QString("posix"), Posix), {"powershell", PowerShell}, {"cmd", Cmd}}) {
        QFile file(QFINDTESTDATA("commands/" + name + ".txt"));
        if (!file.open(QIODevice::ReadOnly))
            qFatal("The table %s is missing.", qPrintable(name));
        QString kind;
        for (int number = 1; !file.atEnd(); ++number) {
            const QString line = QString::fromUtf8(file.readLine()).trimmed();
            const qsizetype level = levelNames().indexOf(line.section(u' ', 0, 0));
            if (line.startsWith(u'['))
                kind = line.mid(1).chopped(1);
            else if (level >= 0)
                rows.append({name + u':' + QString::number(number), shell, kind,
                             static_cast<policy::Level>(level),
                             line.section(u' ', 1).trimmed().replace(u'\u23ce', u'\n')});
            else if (!line.isEmpty() && !line.startsWith(u'#'))
                qFatal("Line %d of the table %s has no level.", number, qPrintable(name));
        }
    }
    return rows;
}

inline policy::Context contextFor(policy::Shell shell)
{
    const bool isPosix = shell == policy::Shell::Posix;
    const QString home = isPosix ? QString("/home/dev") : QString(R"(C:\Users\dev)");
    const QString workspace = home + (isPosix ? QString("/work/app") : QString(R"(\work\app)"));
    const QString data =
        isPosix ? QString("/.local/share/CursorRemote") : QString(R"(\AppData\Local\CursorRemote)");
    return {.shells = {shell},
            .workspace = workspace,
            .workingFolder = workspace,
            .home = home,
            .ownNames = {"cursor-remote", "9222", home + data}};
}

/// The same place, for a caller that cannot tell which shell will run the command.
inline policy::Context anyShellContextFor(policy::Shell shell)
{
    policy::Context context = contextFor(shell);
    context.shells = {policy::Shell::PowerShell, policy::Shell::Cmd, policy::Shell::Posix};
    return context;
}

} // namespace cr::test
