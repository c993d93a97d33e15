#include "libs/policy/programs/Programs.h"

#include "libs/policy/Paths.h"
#include "libs/policy/Text.h"
#include "libs/policy/programs/Options.h"
#include "libs/policy/syntax/PosixParser.h"

namespace cr::policy {
namespace {

Values withoutSwitches(const Call &call)
{
    Values rest = withoutOptions(call.arguments);
    rest.removeIf([](const Value &each) { return each.text.toLower() == "/d"; });
    return rest;
}

void changeFolder(const Call &call, Walk &walk)
{
    const Values operands = withoutSwitches(call);
    const Shell shell = walk.place().shell;
    const bool goesHome = call.arguments.isEmpty() && isOneOf(call.program, u"cd chdir sl set-location");
    if (goesHome && shell == Shell::Cmd)
        return;
    Value folder = shell == Shell::Cmd ? joined(operands) : operands.value(0);
    if (goesHome)
        folder.text = walk.place().home;
    // These name an earlier folder, or one of PowerShell's drives such as `HKCU:`.
    folder.isKnown &= !isOneOf(folder.text, u"- +") && folder.text.indexOf(u':') <= 1;
    // To a POSIX shell `a\b` is `ab`, which is hardly what was meant.
    folder.isKnown &= shell != Shell::Posix || folder.source.count(u'\\') == folder.source.count("\\ ") ||
                      folder.text.contains(u'\\');
    walk.moveTo(folder);
}

bool judgeVariables(const Call &call, Walk &walk)
{
    const bool declares = isOneOf(call.program, u"export declare typeset local readonly") ||
                          (call.program == "set" && walk.place().shell == Shell::Cmd);
    if (!declares && !isOneOf(call.program, u"read unset"))
        return false;
    walk.forbidRule();
    for (const Value &argument : withoutSwitches(call)) {
        const QString name = argument.text.section(u'=', 0, 0);
        const bool isSet = name != argument.text;
        if (isSet && argument.isKnown)
            walk.place().assign(name, argument.text.mid(name.size() + 1));
        else if (isSet || !declares)
            walk.place().assign(name, std::nullopt, isSet ? argument.secret : call.input.secret.what);
        if (isSet && call.program != "local")
            walk.note(Effect::Unknown);
    }
    return true;
}

Stream outputOf(const Call &call, const Place &place)
{
    const Values operands = withoutSwitches(call);
    if (isOneOf(call.program, u"pwd get-location gl"))
        return {.text = place.folder};
    if (isOneOf(call.program, u"resolve-path get-item realpath") && operands.size() == 1 &&
        operands[0].isKnown)
        return {.text = place.pathOf(operands[0].text), .listing = operands};
    if (isOneOf(call.program, u"cat tee") && (operands.isEmpty() || call.program == "tee"))
        return call.input;
    if (call.program == "find")
        return {.listing = filesFoundBy(call)};
    if (const Values items = place.shell == Shell::PowerShell ? itemsListedBy(call) : Values();
        !items.isEmpty())
        return {.listing = items};
    if (call.program == "mktemp" && !containsOneOf(joined(call.arguments).text, u"/ -p XXX"))
        return {.text = "/tmp/tmp.XXXXXXXXXX"};
    if (call.program == "git" && joined(call.arguments).text == "rev-parse --show-toplevel" &&
        !place.workspace.isEmpty())
        return {.text = place.workspace};
    if (!isOneOf(call.program, u"echo write-output printf") || !joined(call.arguments).isKnown)
        return {};
    const bool hasOption = isOneOf(call.arguments.value(0).text, u"-n -e -ne -en -E %s %s\\n");
    const QString text = joined(call.arguments.mid(hasOption ? 1 : 0)).text;
    // Whether echo resolves escapes depends on the shell, and printf's formats are not followed.
    return {.text = place.shell == Shell::Posix ? withoutEscapes(text) : text,
            .isCertain = areCertain(call.arguments) && !containsAmong(text, u"%\\")};
}

} // namespace

QString programName(const QString &word)
{
    QString name = lastSegment(word).toLower();
    if (isOneOf(name.right(4), u".exe .com .cmd .bat") && name.size() > 4)
        name.chop(4);
    return name;
}

bool changesFolder(const QString &word, Shell shell)
{
    // Elsewhere the other names may be programs.
    if (shell == Shell::Posix)
        return isOneOf(word, u"cd pushd popd");
    return isOneOf(word.toLower(), u"cd chdir pushd popd") ||
           (shell == Shell::PowerShell &&
            isOneOf(word.toLower(), u"sl set-location push-location pop-location"));
}

Stream judgeCall(const Values &words, const Stream &input, Walk &walk)
{
    const QString &first = words[0].text;
    const bool hasFolder = containsAmong(first, u"/\\");
    const bool isSystems = first.startsWith("/bin/") || first.startsWith("/usr/bin/");
    const Call call{programName(first), words.mid(1), input,
                    hasFolder && (!isSystems || first.contains(".."))};
    if (call.isLocal)
        walk.note(Effect::Unknown);
    if (hasFolder && walk.wasDownloaded(words[0]))
        walk.runsUnknownCode();
    if (changesFolder(first, walk.place().shell)) {
        changeFolder(call, walk);
        return {};
    }
    judgeLeaks(call, walk);
    followSecrets(call, walk);
    for (const ToolCall &tool : toolCallsOf(call)) {
        judgeData(tool, call, walk);
        judgeServers(tool, walk);
        judgeSystemSettings(tool, walk);
    }
    if (judgeVariables(call, walk) || judgeWrapper(call, walk) || judgeShell(call, walk) ||
        judgeDeletion(call, walk) || judgeFind(call, walk) || judgeGit(call, walk))
        return outputOf(call, walk.place());
    judgeSystem(call, walk);
    judgeInterpreter(call, walk);
    const Effect effect = effectOf(call);
    walk.note(effect);
    if (effect == Effect::Unknown)
        judgeUnknownWrapper(call, walk);
    return outputOf(call, walk.place());
}

} // namespace cr::policy
