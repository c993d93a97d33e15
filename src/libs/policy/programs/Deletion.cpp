// Reads the deleting commands of each shell. Losses.cpp judges what they name.
#include "libs/policy/Disposable.h"
#include "libs/policy/Text.h"
#include "libs/policy/programs/Options.h"
#include "libs/policy/programs/Programs.h"

#include <QScopedValueRollback>

namespace cr::policy {
namespace {

struct Deletion {
    Values targets;
    bool isRecursive = false;
};

Deletion unixDeletion(const Call &call)
{
    const Options options(call.arguments);
    return {options.operands(), options.has(u"-r -R --recursive")};
}

Deletion cmdDeletion(const Call &call)
{
    Deletion deletion{.isRecursive = hasSwitch(call.arguments, u"s")};
    for (const Value &argument : call.arguments)
        deletion.targets += itemsOf(argument);
    deletion.targets.removeIf(
        [](const Value &each) { return each.text.size() > 1 && each.text.startsWith(u'/'); });
    // `del /s a.txt` deletes every file of that name.
    for (Value &target : deletion.targets) {
        if (deletion.isRecursive && isOneOf(call.program, u"del erase") && looksLikeFile(target.text))
            target = entriesOf({.text = "."}, "**/" + target.text);
    }
    return deletion;
}

bool isUnixFlags(const QString &text)
{
    return text.startsWith(u'-') &&
           std::ranges::all_of(text, [](QChar each) { return isAmong(each, u"-rRfvdiI"); });
}

Deletion powerShellDeletion(const Call &call)
{
    // Outside Windows, `rm` in PowerShell is the system's own.
    const bool hasUnixFlag = std::ranges::any_of(call.arguments, [](const Value &each) {
        return each.text == "--recursive" || (isUnixFlags(each.text) && containsAmong(each.text, u"rR"));
    });
    Values targets = itemsNamedBy(call.arguments);
    if (targets.isEmpty() && call.input.isConnected)
        targets = call.input.listing.isEmpty() ? Values{{.isKnown = false, .isCertain = false}}
                                               : call.input.listing;
    return {targets, hasUnixFlag || hasParameter(call.arguments, u"recurse", 1)};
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

/// The shell whose way of writing the call follows.
Shell dialectOf(const Call &call, Shell shell)
{
    if (isOneOf(call.program, u"ri remove-item"))
        return Shell::PowerShell;
    if (call.program != "rm" && (hasSwitch(call.arguments, u"s") || hasSwitch(call.arguments, u"q")))
        return Shell::Cmd;
    if (shell == Shell::PowerShell || looksLikePowerShell(call))
        return Shell::PowerShell;
    return call.program == "rm" || (call.program == "rmdir" && shell == Shell::Posix) ? Shell::Posix
                                                                                      : Shell::Cmd;
}

} // namespace

bool judgeDeletion(const Call &call, Walk &walk)
{
    const bool deletesAnything = isOneOf(call.program.section(u'@', 0, 0), u"rimraf del-cli");
    if (deletesAnything || call.program == "unlink") {
        deletes(Options(call.arguments).operands(), deletesAnything, walk);
        return true;
    }
    if (!isOneOf(call.program, u"rm rmdir rd del erase ri remove-item"))
        return false;
    const Shell shell = walk.place().shell;
    const Shell dialect = dialectOf(call, shell);
    if (dialect == Shell::PowerShell && isRehearsal(call))
        return true;
    Deletion deletion = dialect == Shell::Posix ? unixDeletion(call)
                        : dialect == Shell::Cmd ? cmdDeletion(call)
                                                : powerShellDeletion(call);
    const bool needsEmptyFolder =
        isOneOf(call.program, u"rmdir rd") && dialect != Shell::PowerShell && !deletion.isRecursive;
    // A shell that lacks the command would delete nothing, and its idea of the paths is not to be trusted.
    const bool isNative = dialect == shell || dialect == Shell::Posix || shell == Shell::PowerShell;
    if (needsEmptyFolder || (!isNative && walk.isAlsoReadAs(dialect)))
        deletion.targets.clear();
    const QScopedValueRollback limit(walk.place().ceiling, isNative ? walk.place().ceiling : Level::Ask);
    deletes(deletion.targets, deletion.isRecursive, walk);
    return true;
}

} // namespace cr::policy
