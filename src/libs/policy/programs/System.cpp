#include "libs/policy/Paths.h"
#include "libs/policy/Text.h"
#include "libs/policy/programs/Options.h"
#include "libs/policy/programs/Programs.h"

namespace cr::policy {
namespace {

bool namesDisk(const Call &call)
{
    return std::ranges::any_of(call.arguments, [](const Value &each) { return isDisk(each.text); });
}

bool namesDrive(const Call &call)
{
    return std::ranges::any_of(call.arguments, [](const Value &each) {
        return each.text.mid(1, 1) == ":" && isRoot(plainPath(each.text, {}, true));
    });
}

/// Block needs a real disk: the same tools also make images, and list what is there.
Level levelOfDiskTool(const Call &call)
{
    const QString &program = call.program;
    const Options options(call.arguments);
    if (call.arguments.size() == 1 && isOneOf(call.arguments[0].text, u"--help --version -V /?"))
        return Level::Allow;
    if (program.startsWith("mkfs") || isOneOf(program, u"mke2fs mkswap mkntfs blkdiscard shred"))
        return namesDisk(call) ? Level::Block : Level::Ask;
    if (program == "wipefs" && options.has(u"-a -o --all --offset"))
        return namesDisk(call) && !options.hasExactly(u"-n --no-act") ? Level::Block : Level::Ask;
    if (program == "sgdisk" && options.has(u"-Z -z --zap-all") && namesDisk(call))
        return Level::Block;
    if (isOneOf(program, u"fdisk sfdisk gdisk sgdisk parted diskpart"))
        return options.hasExactly(u"-l --list") ? Level::Allow : Level::Ask;
    if (program == "format" && namesDrive(call))
        return Level::Block;
    if (isOneOf(program, u"format-volume clear-disk"))
        return hasParameter(call.arguments, u"whatif", 2) ? Level::Ask : Level::Block;
    if (program == "diskutil" && isOneOf(options.operand(0).toLower(), u"erasedisk erasevolume zerodisk"))
        return Level::Block;
    return isOneOf(program, u"remove-partition initialize-disk") ? Level::Ask : Level::Allow;
}

Values filesWrittenBy(const Call &call)
{
    const Values operands = Options(call.arguments).operands();
    if (isOneOf(call.program, u"tee truncate"))
        return operands;
    if (isOneOf(call.program, u"set-content add-content out-file"))
        return operands.mid(0, 1);
    if (isOneOf(call.program, u"cp mv install ln") && operands.size() > 1)
        return {operands.last()};
    Values files;
    for (const Value &operand : operands) {
        if (call.program == "dd" && operand.text.startsWith("of="))
            files.append(tailOf(operand, 3));
    }
    return files;
}

void judgeWholeFolders(const Call &call, Walk &walk)
{
    const Options options(call.arguments);
    const bool moves = isOneOf(call.program, u"mv move move-item");
    const bool changesRights = isOneOf(call.program, u"chmod chown chgrp") && options.has(u"-R --recursive");
    if (moves || changesRights) {
        for (const Value &target : options.operands().mid(0, options.operands().size() - (moves ? 1 : 0))) {
            const QString folder = vitalFolderIn(target, walk.place());
            if (!folder.isEmpty())
                walk.destroys(Level::Ask,
                              (moves ? QString("Moves %1 away.") : QString("Changes who may use all of %1."))
                                  .arg(folder));
        }
    }
    if ((call.program == "rsync" && joined(call.arguments).text.contains("--del")) ||
        (call.program == "robocopy" &&
         (hasSwitch(call.arguments, u"mir") || hasSwitch(call.arguments, u"purge"))))
        walk.destroys(Level::Ask, "Deletes whatever the source lacks from the destination.");
}

} // namespace

void judgeSystem(const Call &call, Walk &walk)
{
    if (const Level level = levelOfDiskTool(call); level != Level::Allow)
        walk.destroys(level, level == Level::Block ? QString("Erases a disk.")
                                                   : "Can erase a disk or a file for good.");
    for (const Value &file : filesWrittenBy(call))
        walk.writesTo(file);
    judgeWholeFolders(call, walk);
    if (isOneOf(call.program, u"shutdown reboot poweroff halt stop-computer restart-computer"))
        walk.report(Level::Ask, "Shuts down or restarts the computer.");
    if (call.program == "kill" && call.arguments.size() > 1 && call.arguments.last().text == "-1")
        walk.report(Level::Ask, "Ends all of your programs.");
    if (call.program == "crontab" && Options(call.arguments).has(u"-r"))
        walk.destroys(Level::Ask, "Deletes all scheduled jobs.");
    if (isOneOf(call.program,
                u"curl wget iwr irm invoke-webrequest invoke-restmethod start-bitstransfer http "
                u"aria2c scp sftp nc ncat")) {
        walk.note(Effect::Fetches);
        walk.rememberDownload(call.arguments);
    }
}

} // namespace cr::policy
