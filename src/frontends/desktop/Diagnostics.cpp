#include "frontends/desktop/Diagnostics.h"

#include "base/LogFile.h"
#include "base/Logging.h"
#include "model/json/Json.h"

#include <QCoreApplication>
#include <QRegularExpression>
#include <QSysInfo>

namespace cr::desktop {
namespace {

constexpr qsizetype logLinesReported = 40;

/// There is no telling where a path with spaces ends, so a line is cut where anything private begins.
QString withoutPrivateParts(QString line)
{
    static const QRegularExpression ownPort(R"(https?://(?:127\.0\.0\.1|localhost):([0-9]+))");
    static const QRegularExpression privatePart(
        R"(["'@]|\S*[/\\]|[0-9]+\.[0-9]+\.[0-9]+\.[0-9]+|\S*::|(?:[0-9a-f]{1,4}:){3})");
    line.replace(ownPort, R"(local port \1)");
    const qsizetype start = line.indexOf(privatePart);
    return start < 0 ? line : line.left(start) + "[cut]";
}

QStringList settingLines(const SettingsStore &store)
{
    QStringList lines;
    for (const SettingRule &rule : settingRules()) {
        if (!store.written(rule.name).isEmpty())
            lines.append(rule.name + " = " +
                         (rule.isPrivate ? QString("[set]") : rule.write(store.current())) +
                         (store.isOverridden(rule.name) ? QString(", from the environment") : QString()));
    }
    return lines;
}

QStringList chatLines(const Hub &hub)
{
    QStringList lines{QString("%1 windows, %2 requests, %3 undelivered prompts")
                          .arg(hub.roster.windows().size())
                          .arg(hub.inbox.requests().size())
                          .arg(hub.outbox.entries().size())};
    for (const Chat &chat : hub.roster.chats())
        lines.append(QString("%1, %2, %3 elements")
                         .arg(nameOf(chat.status), nameOf(chat.health.state))
                         .arg(hub.roster.messages(chat.id).size()));
    return lines;
}

} // namespace

QString diagnosticsReport(const Parts &parts)
{
    QStringList checks;
    for (const Check &check : parts.checks())
        checks.append(check.name + ": " + nameOf(check.state)); // Their reasons name projects.
    QStringList log = LogFile::tail(logFolder(parts.settings.current().dataDir), logLinesReported);
    std::transform(log.begin(), log.end(), log.begin(), withoutPrivateParts);

    const auto section = [](const QString &title, const QStringList &lines) {
        return QString("\n" + title + "\n  " + lines.join("\n  ") + "\n");
    };
    return QString("CursorRemote %1, Qt %2, %3 (%4)\n")
               .arg(QCoreApplication::applicationVersion(), QString::fromLatin1(qVersion()),
                    QSysInfo::prettyProductName(), QSysInfo::currentCpuArchitecture()) +
           section("Settings", settingLines(parts.settings)) + section("Checks", checks) +
           section("Chats", chatLines(parts.hub)) + section("Log", log);
}

} // namespace cr::desktop
