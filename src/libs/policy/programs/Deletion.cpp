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

Deletion cmdDeletion(const Call &call)
{
    Deletion deletion{.isRecursive = hasSwitch(call.arguments, u"s")};
    for (const Value &argument : call.arguments)
        deletion.targets += itemsOf(argument);
    deletion.targets.removeIf(
        [](const Value &each) { return each.text.size() > 1 && each.text.startsWith(u'/'); });
    return deletion;
}

bool isUnixFlags(const QString &text)
{
    return text.startsWith(u'-') &&
           std::ranges::all_of(text, [](QChar each) { return isAmong(each, u"-rRfvdiI"); });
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
        deletion.isRecursive |= argument.text == "--recursive" ||
                                (isUnixFlags(argument.text) && containsAmong(argument.text, u"rR"));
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

bool looksLikePowerShell(const Call &call)
{
    if (textsOf(call.arguments).contains("--"))
        return false;
    const QList<QStringView> names =
        QStringView(u"recurse force include exclude filter path literalpath whatif").split(u' ');
    return std::ranges::any_of(names,
                               [&](QStringView name) { return hasParameter(call.arguments, name, 3); });
}

/// Whether `-WhatIf` surely makes it a rehearsal.
bool isRehearsal(const Call &call)
{
    const auto isUnix = [](const Value &each) { return each.text != "-r" && isUnixFlags(each.text); };
    const auto isWhatIf = [](const Value &each) { return each.source.toLower() == "-whatif"; };
    return std::ranges::any_of(call.arguments, isWhatIf) && std::ranges::none_of(call.arguments, isUnix);
}

} // namespace

QString vitalFolderIn(const Value &target, const Place &place)
{
    if (!target.isKnown)
        return {};
    QString path = place.pathOf(target.text);
    while (target.hasWildcard && isOneOf(path.section(u'/', -1), u"* ** *.*") &&
           !(place.shell == Shell::Posix && path.endsWith("*.*")))
        path = plainPath("..", path, false);
    if (!isAbsolute(path))
        return {};
    if (isRoot(path))
        return "a whole drive";
    if (isWithin(place.home, path) || (looksLikeHome(path) && !containsAmong(path, u"*?")))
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
    else if (isCmdlet || shell == Shell::PowerShell || looksLikePowerShell(call))
        deletion = powerShellDeletion(call);
    else
        deletion = unixDeletion(call);
    if ((isCmdlet || shell == Shell::PowerShell) && isRehearsal(call))
        return true;

    // A shell that lacks the command would delete nothing, and its idea of the paths is not to be trusted.
    const bool isNative = shell == Shell::PowerShell || (!isCmdlet && !looksLikePowerShell(call) &&
                                                         (call.program == "rm" || shell == Shell::Cmd));
    if (deletion.isRecursive)
        deletesTrees(isNative && !deletion.isFiltered ? deletion.targets : Values(), walk);
    else
        judgeFileDeletion(deletion.targets, call, walk);
    return true;
}

} // namespace cr::policy
