#include "libs/policy/Paths.h"
#include "libs/policy/Text.h"
#include "libs/policy/programs/Options.h"
#include "libs/policy/programs/Programs.h"

namespace cr::policy {
namespace {

struct Deletion {
    Values targets;
    bool isRecursive = false;
    /// It spares what a filter does not match.
    bool isFiltered = false;
};

Deletion unixDeletion(const Call &call)
{
    const Options options(call.arguments);
    return {options.operands(), options.has(u"-r -R --recursive")};
}

Deletion cmdDeletion(const Call &call)
{
    Deletion deletion{call.arguments, hasSwitch(call.arguments, u"s")};
    deletion.targets.removeIf(
        [](const Value &each) { return each.text.size() > 1 && each.text.startsWith(u'/'); });
    return deletion;
}

Values itemsOf(const Value &list)
{
    if (!list.isList)
        return {list};
    Values items;
    for (const QString &text : list.text.split(u',', Qt::SkipEmptyParts)) {
        items.append(list);
        items.last().text = text;
    }
    return items;
}

Deletion powerShellDeletion(const Call &call)
{
    Deletion deletion{.isRecursive = hasParameter(call.arguments, u"recurse", 1)};
    for (qsizetype at = 0; at < call.arguments.size(); ++at) {
        const Value &argument = call.arguments[at];
        const qsizetype colon = argument.text.indexOf(u':');
        const bool filters = isParameter(argument, u"filter", 2) || isParameter(argument, u"include", 2) ||
                             isParameter(argument, u"exclude", 2);
        deletion.isFiltered |= filters;
        if (!argument.text.startsWith(u'-'))
            deletion.targets += itemsOf(argument);
        else if (colon > 0 && (isParameter(argument, u"path", 1) || isParameter(argument, u"literalpath", 1)))
            deletion.targets += itemsOf(tailOf(argument, colon + 1));
        else if (colon < 0 &&
                 (filters || isParameter(argument, u"erroraction", 2) || isParameter(argument, u"ea", 2)))
            ++at;
        // Outside Windows, `rm` in PowerShell is the system's own.
        deletion.isRecursive |= isOneOf(argument.text.toLower(), u"-rf -fr -rfv --recursive");
    }
    if (deletion.targets.isEmpty() && call.input.isConnected)
        deletion.targets = call.input.listing.isEmpty() ? Values{{.isKnown = false, .isCertain = false}}
                                                        : call.input.listing;
    return deletion;
}

void judgeFileDeletion(const Values &targets, const Call &call, Walk &walk)
{
    walk.note(Effect::Writes);
    // Such a word may turn out to be an option, or any number of files.
    const bool isOpen = !areCertain(targets) || !areCertain(call.arguments) || call.input.isConnected;
    if (isOpen)
        walk.report(Level::Ask, "Deletes files that are only known when it runs.");
    for (const Value &target : targets) {
        if (const QString folder = vitalFolderIn(target, walk.place()); !folder.isEmpty())
            walk.report(Level::Ask, QString("Deletes the files in %1.").arg(folder));
    }
}

/// Whether `-WhatIf` surely makes it a rehearsal.
bool isRehearsal(const Call &call)
{
    return std::ranges::any_of(call.arguments, [](const Value &each) {
        return each.source.compare("-WhatIf", Qt::CaseInsensitive) == 0;
    });
}

/// A test of find's that leaves some files out.
bool narrowsSearch(const QString &word)
{
    return word.startsWith(u'-') && !isOneOf(word, u"-delete -depth -xdev -mount -mindepth -print -print0");
}

void runForFound(Values command, const Values &roots, bool isNarrowed, Walk &walk)
{
    for (qsizetype at = command.size() - 1; at >= 0; --at) {
        if (command[at].text == "{}" && !isNarrowed && command.size() + roots.size() < 100)
            command = command.mid(0, at) + roots + command.mid(at + 1);
        else if (command[at].text.contains("{}"))
            command[at].isKnown = command[at].isCertain = false;
    }
    const Walk::Subshell subshell(walk);
    walk.runWords(command, {});
}

} // namespace

QString vitalFolderIn(const Value &target, const Place &place)
{
    if (!target.isKnown)
        return {};
    QString path = place.pathOf(target.text);
    while (target.hasWildcard && isOneOf(lastSegment(path), u"* ** *.*") &&
           !(place.shell == Shell::Posix && path.endsWith("*.*")))
        path = plainPath("..", path, false);
    if (!isAbsolute(path))
        return {};
    if (isRoot(path))
        return "a whole drive";
    if (isWithin(place.home, path) || looksLikeHome(path))
        return "a home folder";
    return isWithin(place.workspace, path) ? "the workspace" : QString();
}

void deletesTrees(const Values &targets, Walk &walk)
{
    for (const Value &target : targets) {
        if (const QString folder = vitalFolderIn(target, walk.place()); !folder.isEmpty())
            walk.report(Level::Block, QString("Deletes everything in %1.").arg(folder));
    }
    walk.destroys(Level::Ask, "Deletes a folder and everything in it.");
}

bool judgeDeletion(const Call &call, Walk &walk)
{
    if (isOneOf(call.program.section(u'@', 0, 0), u"rimraf del-cli")) {
        deletesTrees(Options(call.arguments).operands(), walk);
        return true;
    }
    if (!isOneOf(call.program, u"rm rmdir rd del erase ri remove-item"))
        return false;
    const Shell shell = walk.place().shell;
    const bool isCmdlet = isOneOf(call.program, u"ri remove-item");
    Deletion deletion;
    if (!isCmdlet && call.program != "rm" && (shell == Shell::Cmd || hasSwitch(call.arguments, u"s")))
        deletion = cmdDeletion(call);
    else if (isCmdlet || shell == Shell::PowerShell)
        deletion = powerShellDeletion(call);
    else
        deletion = unixDeletion(call);
    if ((isCmdlet || shell == Shell::PowerShell) && isRehearsal(call))
        return true;

    // A shell that lacks the command would delete nothing, and its idea of the paths is not to be trusted.
    const bool isNative =
        shell == Shell::PowerShell || call.program == "rm" || (shell == Shell::Cmd && !isCmdlet);
    if (deletion.isRecursive)
        deletesTrees(isNative && !deletion.isFiltered ? deletion.targets : Values(), walk);
    else
        judgeFileDeletion(deletion.targets, call, walk);
    return true;
}

bool judgeFind(const Call &call, Walk &walk)
{
    if (call.program != "find")
        return false;
    const Values &arguments = call.arguments;
    qsizetype at = isOneOf(arguments.value(0).text, u"-H -L -P") ? 1 : 0;
    Values roots;
    for (; at < arguments.size() && !containsAmong(arguments[at].text.left(1), u"-(!"); ++at)
        roots.append(arguments[at]);
    if (roots.isEmpty())
        roots.append({.text = "."});
    if (!areCertain(arguments))
        walk.note(Effect::Unknown);
    for (bool isNarrowed = false; at < arguments.size(); ++at) {
        const QString &word = arguments[at].text;
        if (isOneOf(word, u"-exec -execdir -ok -okdir")) {
            Values command;
            while (++at < arguments.size() && !isOneOf(arguments[at].text, u"; +"))
                command.append(arguments[at]);
            runForFound(command, roots, isNarrowed, walk);
            if (!command.isEmpty() && isOneOf(programName(command[0].text), u"rm unlink"))
                walk.report(Level::Ask, "Deletes every file that a search finds.");
        } else if (word == "-delete" && isNarrowed) {
            walk.destroys(Level::Ask, "Deletes every file that a search finds.");
        } else if (word == "-delete") {
            deletesTrees(roots, walk);
        } else if (word.startsWith("-fprint") || word == "-fls") {
            walk.note(Effect::Writes);
        }
        isNarrowed |= narrowsSearch(word);
    }
    return true;
}

} // namespace cr::policy
