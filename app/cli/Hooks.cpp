#include "app/cli/Hooks.h"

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
about a second; --guard-edits adds one, which keeps a readonly chat from editing.
Cursor runs hooks only in a workspace that you trust. hooks.json names a program
on this computer, so think before you commit it. To undo this, add --remove.)";

void describe(const Integration::Edit &edit, bool isPreview)
{
    const QStringList verbs = isPreview ? QStringList{"Would remove", "Would create", "Would change"}
                                        : QStringList{"Removed", "Created", "Changed"};
    const int verb = !edit.after ? 0 : 1 + static_cast<int>(edit.before.has_value());
    console::printLine(verbs[verb] + u' ' + console::plain(QDir::toNativeSeparators(edit.path)));
    if (!isPreview || !edit.after)
        return;
    for (const QString &line : QString::fromUtf8(*edit.after).trimmed().split(u'\n'))
        console::printLine("  | " + console::plain(line));
}

} // namespace

void runHook(const QStringList &words)
{
    const qsizetype option = words.indexOf("--data-dir");
    const QString dataDir = option >= 0 ? defaultSettings(words.value(option + 1)).dataDir
                                        : dataDirFrom(QProcessEnvironment::systemEnvironment());
    QFile input;
    const HookAnswer answer = answerHook(
        input.open(stdin, QIODevice::ReadOnly) ? input.readAll() : QByteArray(), PolicyFiles(dataDir));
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
    const Integration integration(dataDirFrom(QProcessEnvironment::systemEnvironment()));
    const bool removes = words.removeAll("--remove") > 0;
    if (removes && words == QStringList{"--all"})
        return integration.removeEverywhere();
    const bool isPreview = words.removeAll("--dry-run") > 0;
    const bool guardsEdits = words.removeAll("--guard-edits") > 0;
    if (words.size() != 1 || words[0].startsWith("--") || (removes && guardsEdits))
        return Error{
            "usage",
            "integrate takes one DIR, and --dry-run, --guard-edits or --remove; or only --remove --all."};

    const auto plan =
        removes ? integration.planRemoval(words[0]) : integration.planInstall(words[0], guardsEdits);
    if (!plan)
        return plan.error();
    if (auto done = isPreview ? Result<>() : integration.carryOut(*plan); !done)
        return done;
    for (const Integration::Edit &edit : plan->edits)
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
