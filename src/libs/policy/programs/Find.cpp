#include "libs/policy/Text.h"
#include "libs/policy/programs/Programs.h"

namespace cr::policy {
namespace {

constexpr QStringView runningActions = u"-exec -execdir -ok -okdir";
constexpr qsizetype maxFound = 100;
/// Each action reads all the words before it, which must not take quadratic time.
constexpr qsizetype maxWordsBeforeAction = 200;

/// A test of find's that leaves some files out.
bool narrowsSearch(const QString &word)
{
    return word.startsWith(u'-') && !isOneOf(word, u"-type -depth -xdev -mount -mindepth -print -print0");
}

/// Patterns, one of which all that passes `tests` must match.
QStringList namesPassing(const QStringList &tests)
{
    QStringList names;
    bool isBranchNamed = false;
    bool areAllNamed = true;
    for (qsizetype at = 0; at < tests.size(); ++at) {
        if (isOneOf(tests[at], u"-name -iname -path -ipath") && !isOneOf(tests.value(at - 1), u"! -not")) {
            names.append(tests.value(++at).remove(u'\'')); // cmd leaves the quotes in.
            isBranchNamed = true;
        } else if (isOneOf(tests[at], u"-o -or")) {
            // What is pruned is not found.
            const bool skips = tests.value(at - 1) == "-prune";
            areAllNamed = skips || (areAllNamed && isBranchNamed);
            isBranchNamed = false;
            if (skips)
                names.clear();
        }
    }
    return areAllNamed && isBranchNamed ? names : QStringList();
}

/// `arguments` are those before an action.
Values filesPassing(const Values &arguments)
{
    qsizetype at = isOneOf(arguments.value(0).text, u"-H -L -P") ? 1 : 0;
    Values roots;
    for (; at < arguments.size() && !containsAmong(arguments[at].text.left(1), u"-(!"); ++at)
        roots.append(arguments[at]);
    if (roots.isEmpty())
        roots.append({.text = "."});
    const QStringList tests = textsOf(arguments.mid(at));
    QStringList names = namesPassing(tests);
    const bool isNarrowed = std::ranges::count_if(tests, narrowsSearch) > (names.isEmpty() ? 0 : 1);
    if (names.isEmpty() || names.size() * roots.size() > maxFound)
        names = QStringList{"*"};
    Values found;
    for (const Value &root : roots) {
        for (const QString &name : names)
            found.append(entriesOf(root, "**/" + (name == "*" && isNarrowed ? QString("?*") : name)));
    }
    return found;
}

void runForFound(Values command, const Values &found, Walk &walk)
{
    for (qsizetype at = command.size() - 1; at >= 0; --at) {
        if (command[at].text == "{}" && command.size() + found.size() < 2 * maxFound)
            command = command.mid(0, at) + found + command.mid(at + 1);
        else if (command[at].text.contains("{}"))
            command[at].isKnown = command[at].isCertain = false;
    }
    const Walk::Subshell subshell(walk);
    walk.runWords(command, {});
}

} // namespace

Values filesFoundBy(const Call &call)
{
    const bool printsOtherText = std::ranges::any_of(call.arguments, [](const Value &each) {
        return isOneOf(each.text, runningActions) || each.text == "-printf";
    });
    return printsOtherText ? Values() : filesPassing(call.arguments);
}

bool judgeFind(const Call &call, Walk &walk)
{
    if (call.program != "find")
        return false;
    const Values &arguments = call.arguments;
    if (!areCertain(arguments))
        walk.note(Effect::Unknown);
    const QStringList words = textsOf(arguments);
    // PowerShell splits `\(` in two, and find then refuses its arguments.
    if (walk.place().shell == Shell::PowerShell && words.contains("\\"))
        return true;
    if (const qsizetype action = words.lastIndexOf("-delete"); action >= 0) {
        const bool losesNothing = words.mid(0, action).contains("-empty") && !words.contains("-o");
        deletes(losesNothing ? Values() : filesPassing(arguments.mid(0, action)), true, walk);
    }
    for (qsizetype at = 0; at < arguments.size(); ++at) {
        if (isOneOf(words[at], runningActions)) {
            const Values found = at < maxWordsBeforeAction
                                     ? filesPassing(arguments.mid(0, at))
                                     : Values{{.text = "{}", .isKnown = false, .isCertain = false}};
            Values command;
            while (++at < arguments.size() && !isOneOf(words[at], u"; +"))
                command.append(arguments[at]);
            runForFound(command, found, walk);
        } else if (words[at].startsWith("-fprint") || words[at] == "-fls") {
            walk.note(Effect::Writes);
        }
    }
    return true;
}

} // namespace cr::policy
