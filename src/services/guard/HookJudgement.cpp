#include "services/guard/HookJudgement.h"

namespace cr {
namespace {

/// Of several roots, the one in which it is worst.
Risk riskOfCommand(const HookEvent &event, const PolicyFiles &files, const QString &wslDistribution)
{
    const Folder::Kind kind = wslDistribution.isEmpty() ? Folder::Kind::Local : Folder::Kind::Wsl;
    Risk worst;
    for (const QString &root :
         event.roots.isEmpty() ? QStringList{qEnvironmentVariable("CURSOR_PROJECT_DIR")} : event.roots) {
        policy::Context context = files.contextFor(event.chatId, {kind, root, wslDistribution});
        if (!event.workingFolder.isEmpty())
            context.workingFolder = event.workingFolder;
        if (const Risk risk = riskOf(policy::judgeCommand(event.command(), context));
            risk.level > worst.level)
            worst = risk;
    }
    return files.explained(worst, event.chatId);
}

} // namespace

Risk judgeHookEvent(const HookEvent &event, const PolicyFiles &files, const QString &wslDistribution)
{
    if (event.kind == HookEvent::Kind::BeforeShell)
        return riskOfCommand(event, files, wslDistribution);
    const bool changesFile =
        event.kind == HookEvent::Kind::BeforeTool && (event.tool == "Write" || event.tool == "Delete");
    if (changesFile && files.presetOf(event.chatId) == "readonly")
        return files.riskOfReadOnlyEdit(event.chatId);
    return {};
}

} // namespace cr
