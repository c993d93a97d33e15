#include "libs/policy/Text.h"
#include "libs/policy/programs/Programs.h"

namespace cr::policy {
namespace {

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
