#include "app/cli/Integrate.h"

#include "frontends/control/ControlClient.h"
#include "platform/Console.h"
#include "services/guard/integration/Integration.h"
#include "services/guard/integration/UserIntegration.h"
#include "settings/SettingsStore.h"

#include <QDir>

namespace cr::cli {
namespace {

constexpr char afterInstall[] = R"(
Cursor now asks CursorRemote before each shell command, and tells it when a turn
ends. It has no other hooks by default, since on Windows each call costs Cursor
about a second; --guard-edits adds one, which keeps a readonly chat from editing,
and --prompt-hints one that gives the agent mode hints and plan reminders.
Cursor runs hooks only in a workspace that you trust. hooks.json names a program
on this computer, so think before you commit it. To undo this, add --remove.)";

constexpr char afterUserInstall[] = R"(
Cursor now tells CursorRemote what its agents do, in every project, with no
restart. Send a prompt in any chat; cursor-remote-cli doctor says whether a call
has arrived. A window in WSL needs integrate --user --wsl DISTRIBUTION, and
windows over SSH are not covered. To undo this, add --remove.)";

constexpr char afterWslInstall[] = R"(
Cursor's windows in that distribution now tell CursorRemote what their agents do.
Windows over SSH are not covered. To undo this, add --remove.)";

Error wrongWords()
{
    return {"usage", "integrate takes --user, and --wsl DISTRIBUTION, --dry-run or --remove; or one DIR, and "
                     "--dry-run, --guard-edits, --prompt-hints or --remove; or only --remove --all."};
}

struct Manner {
    bool removes = false;
    bool isPreview = false;
};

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

template <typename Target>
Result<> carryOutAndTell(const Target &target, const Result<integration::EditPlan> &plan, Manner manner,
                         const QString &afterwards)
{
    if (!plan)
        return plan.error();
    if (auto done = manner.isPreview ? Result<>() : target.carryOut(*plan); !done)
        return done;
    for (const integration::Edit &edit : plan->edits)
        describe(edit, manner.isPreview);
    for (const QString &note : plan->notes)
        console::printLine(console::plain(note));
    if (plan->edits.isEmpty())
        console::printLine(manner.removes ? QString("There is nothing to remove.")
                                          : QString("It is up to date."));
    else if (!manner.removes && !manner.isPreview)
        console::printLine(afterwards);
    return {};
}

Result<> integrateUser(const QString &dataDir, const QStringList &words, Manner manner)
{
    const bool isInWsl = words.size() == 2 && words[0] == "--wsl" && !words[1].isEmpty();
    if (!isInWsl && !words.isEmpty())
        return wrongWords();
    const UserIntegration user(dataDir, words.value(1));
    return carryOutAndTell(user, manner.removes ? user.planRemoval() : user.planInstall(), manner,
                           isInWsl ? QString(afterWslInstall) : QString(afterUserInstall));
}

Result<> integrateProject(const QString &dataDir, QStringList words, Manner manner)
{
    const bool guardsEdits = words.removeAll("--guard-edits") > 0;
    const bool givesHints = words.removeAll("--prompt-hints") > 0;
    if (words.size() != 1 || words[0].startsWith("--") || (manner.removes && (guardsEdits || givesHints)))
        return wrongWords();
    const Result<quint16> port = manner.removes ? quint16() : mcpPortOf(dataDir);
    if (!port)
        return port.error();
    const Integration project(dataDir);
    const auto plan = manner.removes ? project.planRemoval(words[0])
                                     : project.planInstall(words[0], {*port, guardsEdits, givesHints});
    return carryOutAndTell(project, plan, manner, afterInstall);
}

} // namespace

Result<> integrate(QStringList words)
{
    const QString dataDir = dataDirFrom(QProcessEnvironment::systemEnvironment());
    const bool removes = words.removeAll("--remove") > 0;
    if (removes && words == QStringList{"--all"})
        return Integration(dataDir).removeEverywhere();
    const Manner manner{removes, words.removeAll("--dry-run") > 0};
    const bool isForUser = words.removeAll("--user") > 0;
    return isForUser ? integrateUser(dataDir, words, manner) : integrateProject(dataDir, words, manner);
}

} // namespace cr::cli
