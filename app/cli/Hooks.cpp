#include "app/cli/Hooks.h"

#include "app/cli/PromptHints.h"
#include "base/SettingsStore.h"
#include "base/os/Console.h"
#include "frontends/control/ControlClient.h"
#include "services/guard/HookCall.h"
#include "services/guard/integration/Integration.h"

#include <QDir>
#include <QThread>

namespace cr::cli {
namespace {

/// Cursor can lose the output of a hook that ends at once, and would then run the command.
constexpr unsigned long lingerAfterDenialMs = 100;

constexpr char afterInstall[] = R"(
Cursor now asks CursorRemote before each shell command, and tells it when a turn
ends. It has no other hooks by default, since on Windows each call costs Cursor
about a second; --guard-edits adds one, which keeps a readonly chat from editing,
and --prompt-hints one that gives the agent mode hints and plan reminders.
Cursor runs hooks only in a workspace that you trust. hooks.json names a program
on this computer, so think before you commit it. To undo this, add --remove.)";

void describe(const integration::Edit &edit, bool isPreview)
{
    const QStringList verbs = isPreview ? QStringList{"Would remove", "Would create", "Would change"}
                                        : QStringList{"Removed", "Created", "Changed"};
    const int verb = !edit.after ? 0 : 1 + static_cast<int>(edit.before.has_value());
    console::printLine(verbs[verb] + u' ' + console::plain(QDir::toNativeSeparators(edit.path)));
    if (!isPreview || !edit.after)
        return;
    const QString shown = edit.standIn.isEmpty() ? QString::fromUtf8(*edit.after) : edit.standIn;
    for (const QString &line : shown.trimmed().split(u'\n'))
        console::printLine("  | " + console::plain(line));
}

/// A running instance knows best: its environment and its .env are not ours.
Result<quint16> mcpPortOf(const QString &dataDir)
{
    if (const auto running = control::askInstance(dataDir, {{"command", "mcp-port"}}))
        return static_cast<quint16>(running->toInt());
    const auto settings = SettingsStore::load(QProcessEnvironment::systemEnvironment());
    return settings ? Result<quint16>((*settings)->current().mcpPort) : settings.error();
}

} // namespace

void runHook(const QStringList &words)
{
    const qsizetype option = words.indexOf("--data-dir");
    const QString dataDir = option >= 0 ? defaultSettings(words.value(option + 1)).dataDir
                                        : dataDirFrom(QProcessEnvironment::systemEnvironment());
    QFile input;
    const HookAnswer answer =
        answerHook(input.open(stdin, QIODevice::ReadOnly) ? input.readAll() : QByteArray(),
                   PolicyFiles(dataDir), hintsFor);
    console::printLine(QString::fromLatin1(answer.reply));
    if (!answer.report)
        return;
    QJsonObject request = answer.report->toJson();
    request.insert("command", "hook");
    control::tellInstance(dataDir, request);
    if (answer.report->isDenied)
        QThread::msleep(lingerAfterDenialMs);
}

Result<> integrate(QStringList words)
{
    const QString dataDir = dataDirFrom(QProcessEnvironment::systemEnvironment());
    const Integration integration(dataDir);
    const bool removes = words.removeAll("--remove") > 0;
    if (removes && words == QStringList{"--all"})
        return integration.removeEverywhere();
    const bool isPreview = words.removeAll("--dry-run") > 0;
    const bool guardsEdits = words.removeAll("--guard-edits") > 0;
    const bool givesHints = words.removeAll("--prompt-hints") > 0;
    if (words.size() != 1 || words[0].startsWith("--") || (removes && (guardsEdits || givesHints)))
        return Error{"usage", "integrate takes one DIR, and --dry-run, --guard-edits, --prompt-hints or "
                              "--remove; or only --remove --all."};

    const Result<quint16> port = removes ? quint16() : mcpPortOf(dataDir);
    if (!port)
        return port.error();
    const auto plan = removes ? integration.planRemoval(words[0])
                              : integration.planInstall(words[0], {*port, guardsEdits, givesHints});
    if (!plan)
        return plan.error();
    if (auto done = isPreview ? Result<>() : integration.carryOut(*plan); !done)
        return done;
    for (const integration::Edit &edit : plan->edits)
        describe(edit, isPreview);
    for (const QString &note : plan->notes)
        console::printLine(console::plain(note));
    if (plan->edits.isEmpty())
        console::printLine(removes ? QString("There is nothing to remove.") : QString("It is up to date."));
    else if (!removes && !isPreview)
        console::printLine(afterInstall);
    return {};
}

} // namespace cr::cli
