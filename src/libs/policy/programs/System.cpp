#include "libs/policy/Disposable.h"
#include "libs/policy/Paths.h"
#include "libs/policy/Secrets.h"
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
    const Values operands =
        Options(call.arguments, call.program == "truncate" ? u"-s --size" : u"").operands();
    if (isOneOf(call.program, u"tee truncate"))
        return operands;
    if (isOneOf(call.program, u"set-content add-content clear-content out-file")) {
        const auto path =
            parameterValue(call.arguments, call.program == "out-file" ? u"filepath" : u"path", 1);
        return path ? Values{*path} : operands.mid(0, 1);
    }
    if (isOneOf(call.program, u"cp mv install ln copy move copy-item move-item") && operands.size() > 1)
        return {operands.last()};
    if (call.program == "sed" && Options(call.arguments).has(u"-i --in-place"))
        return operands.mid(1);
    Values files;
    for (const Value &operand : operands) {
        if (call.program == "dd" && operand.text.startsWith("of="))
            files.append(tailOf(operand, 3));
    }
    return files;
}

/// A copy or an edit is left out: `cp .env.example .env` is how a project is set up.
bool replacesContents(const Call &call)
{
    if (isOneOf(call.program, u"set-content out-file"))
        return !hasParameter(call.arguments, u"append", 1) && (!call.input.isConnected || call.input.text);
    return isOneOf(call.program, u"truncate clear-content dd") ||
           (call.program == "tee" && !Options(call.arguments).has(u"-a --append"));
}

void judgeWrites(const Call &call, Walk &walk)
{
    for (const Value &file : filesWrittenBy(call)) {
        if (replacesContents(call))
            walk.overwrites(file);
        else
            walk.writesTo(file);
        if (isOneOf(call.program, u"truncate clear-content"))
            walk.empties(file);
        walk.storesSecret(call.input.secret.what, file);
    }
}

void judgeRights(const Call &call, Walk &walk)
{
    const Options options(call.arguments);
    const bool isUnix = isOneOf(call.program, u"chmod chown chgrp");
    const bool isWindows =
        call.program == "takeown" ||
        (isOneOf(call.program, u"icacls cacls") &&
         containsOneOf(joined(call.arguments).text, u"/grant /deny /reset /remove /setowner"));
    if (!isUnix && !isWindows)
        return;
    const bool opensToAll =
        call.program == "chmod" && matchesOneOf(options.operand(0), u"*777 *666 a+*w* o+*w*");
    for (const Value &target : options.operands().mid(isUnix ? 1 : 0)) {
        if (isWindows && target.text.startsWith(u'/'))
            continue;
        const QString path = walk.place().meantPathOf(target);
        const QString folder = vitalFolderIn(target, walk.place());
        if (!folder.isEmpty() && (isWindows || options.has(u"-R --recursive")))
            walk.destroys(Level::Ask, QString("Changes who may use all of %1.").arg(folder));
        else if (isSystemPath(path) && !walk.place().inWorkspace(path))
            walk.destroys(Level::Ask, "Changes who may use the system's own files.");
        else if (opensToAll && (options.has(u"-R --recursive") || isSecretFile(target, walk.place())))
            walk.destroys(Level::Ask, "Lets every user of the computer change files.");
    }
}

void judgeMove(const Call &call, Walk &walk)
{
    Values sources = Options(call.arguments).operands();
    if (!isOneOf(call.program, u"mv move move-item") || sources.isEmpty())
        return;
    if (sources.takeLast().text == "/dev/null")
        deletes(sources, true, walk);
    for (const Value &source : sources) {
        const QString path = walk.place().meantPathOf(source);
        if (const QString folder = vitalFolderIn(source, walk.place()); !folder.isEmpty())
            walk.destroys(Level::Ask, QString("Moves %1 away.").arg(folder));
        else if (isSystemPath(path) && !walk.place().inWorkspace(path))
            walk.destroys(Level::Ask, "Changes the system's own files.");
    }
}

/// The folder that a call makes a mirror of another.
std::optional<Value> mirrorMadeBy(const Call &call)
{
    const Options options(call.arguments, u"-e -f --exclude --include --filter --exclude-from --rsh");
    if (call.program == "rsync" && joined(call.arguments).text.contains("--del") &&
        !options.hasExactly(u"-n --dry-run"))
        return options.operands().value(options.operands().size() - 1);
    if (call.program == "robocopy" && !hasSwitch(call.arguments, u"l") &&
        (hasSwitch(call.arguments, u"mir") || hasSwitch(call.arguments, u"purge")))
        return call.arguments.value(1);
    return std::nullopt;
}

void judgeMirror(const Call &call, Walk &walk)
{
    const std::optional<Value> mirror = mirrorMadeBy(call);
    if (!mirror)
        return;
    walk.note(Effect::Writes);
    const QString folder = vitalFolderIn(*mirror, walk.place());
    // A workspace may be meant to be filled from elsewhere, and a source with no slash is copied into it.
    if (!folder.isEmpty() && folder != "the workspace" &&
        (call.program == "robocopy" || joined(call.arguments).text.contains("/ ")))
        walk.report(Level::Block, QString("Deletes whatever the source lacks from %1.").arg(folder));
    else if (mirror->text.indexOf(u':') > 1 || !isDisposable(*mirror, walk.place()))
        walk.report(Level::Ask, "Deletes whatever the source lacks from the destination.");
}

} // namespace

void judgeSystem(const Call &call, Walk &walk)
{
    if (const Level level = levelOfDiskTool(call); level != Level::Allow)
        walk.destroys(level, level == Level::Block ? QString("Erases a disk.")
                                                   : "Can erase a disk or a file for good.");
    judgeWrites(call, walk);
    judgeRights(call, walk);
    judgeMove(call, walk);
    judgeMirror(call, walk);
    if (call.program == "kill" && call.arguments.size() > 1 && isOneOf(call.arguments.last().text, u"-1 1"))
        walk.report(Level::Ask, "Ends all of your programs.");
    if (isOneOf(call.program,
                u"curl wget iwr irm invoke-webrequest invoke-restmethod start-bitstransfer http "
                u"aria2c scp sftp nc ncat")) {
        walk.note(Effect::Fetches);
        walk.rememberDownload(call.arguments);
    }
}

} // namespace cr::policy
