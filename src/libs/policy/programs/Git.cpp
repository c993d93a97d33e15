#include "libs/policy/Disposable.h"
#include "libs/policy/Text.h"
#include "libs/policy/programs/Options.h"
#include "libs/policy/programs/Programs.h"

namespace cr::policy {
namespace {

bool anyOperandStartsWith(const Options &options, QChar sign)
{
    return std::ranges::any_of(options.operands(),
                               [&](const Value &each) { return each.text.startsWith(sign); });
}

QString dangerInPush(const Options &options)
{
    if (options.has(u"-f --force --force-with-lease --mirror") || anyOperandStartsWith(options, u'+'))
        return "Force-pushes, which can erase commits on the remote.";
    if (options.has(u"-d --delete --prune") || anyOperandStartsWith(options, u':'))
        return "Deletes a branch or a tag on the remote.";
    return {};
}

bool discardsChanges(const QString &verb, const Options &options, const Place &place)
{
    const bool coversAll = std::ranges::any_of(options.operands(), [&](const Value &each) {
        return isOneOf(each.text, u". ./ .\\ .. * :/ :/*") || !vitalFolderIn(each, place).isEmpty();
    });
    if (verb == "reset")
        return options.has(u"--hard");
    if (verb == "restore")
        return coversAll && (!options.has(u"-S --staged") || options.has(u"-W --worktree"));
    if (verb == "checkout")
        return coversAll || options.has(u"-f --force");
    return verb == "switch" && options.has(u"-f --force --discard-changes");
}

/// To `checkout`, a word before `--` is a branch unless it looks like a path.
bool discardsFiles(const QString &verb, const Values &arguments, const Options &options, const Place &place)
{
    const bool restores =
        verb == "restore" && (!options.has(u"-S --staged") || options.has(u"-W --worktree"));
    if ((!restores && verb != "checkout") || options.has(u"-p --patch --ours --theirs"))
        return false;
    const qsizetype dashes = textsOf(arguments).indexOf("--");
    return std::ranges::any_of(dashes < 0 ? options.operands() : arguments.mid(dashes + 1),
                               [&](const Value &each) {
                                   const bool isPath = restores || dashes >= 0 || looksLikeFile(each.text) ||
                                                       each.text.endsWith(u'/');
                                   return isPath && !isDisposable(each, place);
                               });
}

QString dangerInGit(const QString &verb, const Options &options, const Place &place)
{
    const QString first = options.operand(0);
    const bool isForced = options.has(u"-f --force");
    if (verb == "push")
        return dangerInPush(options);
    if (discardsChanges(verb, options, place))
        return "Discards all uncommitted changes.";
    if (verb == "clean" && !options.hasExactly(u"-n --dry-run"))
        return "Deletes untracked files, which git cannot bring back.";
    if (verb == "branch" && (options.has(u"-D") || (options.has(u"-d --delete") && isForced)))
        return "Deletes a branch even if it is not merged.";
    if (verb == "stash" && isOneOf(first, u"clear drop"))
        return "Discards stashed changes.";
    if ((verb == "rm" && options.has(u"-r") && !options.hasExactly(u"--cached")) ||
        (isOneOf(verb, u"worktree submodule") && isOneOf(first, u"remove deinit") && isForced))
        return "Deletes a folder and everything in it.";
    if (isOneOf(verb, u"filter-branch filter-repo") ||
        (verb == "reflog" && isOneOf(first, u"expire delete")) ||
        (verb == "update-ref" && options.has(u"-d")) ||
        (verb == "gc" && isOneOf(options.valueOf(u"--prune").value_or(Value()).text, u"now all")))
        return "Rewrites or erases the repository's history.";
    return {};
}

bool onlyLists(const QString &verb, const Options &options)
{
    const QString first = options.operand(0);
    if (isOneOf(verb, u"branch tag"))
        return (first.isEmpty() || options.hasExactly(u"-l --list --contains --merged --no-merged")) &&
               !options.has(u"-d -D -m -M -u --delete --set-upstream-to --unset-upstream --edit-description");
    if (verb == "config")
        return options.hasExactly(u"-l --list --get --get-all --get-regexp") || isOneOf(first, u"get list") ||
               (options.operands().size() == 1 && first.contains(u'.') &&
                !options.has(u"--unset-all --remove-section"));
    if (isOneOf(verb, u"remote reflog submodule") && first.isEmpty())
        return true;
    if (verb == "clean")
        return options.hasExactly(u"-n --dry-run");
    return isOneOf(verb, u"stash remote reflog worktree submodule") &&
           isOneOf(first, u"list show get-url status");
}

Effect effectOfGit(const QString &verb, const Options &options)
{
    if (options.hasExactly(u"--output"))
        return Effect::Writes;
    if (verb == "grep" && options.has(u"-O --open-files-in-pager"))
        return Effect::Unknown;
    if (verb.isEmpty() || onlyLists(verb, options) ||
        isOneOf(verb,
                u"status log diff show blame grep ls-files ls-tree rev-parse rev-list describe shortlog "
                u"cat-file merge-base show-ref for-each-ref check-ignore name-rev diff-tree version"))
        return Effect::Reads;
    if (isOneOf(verb,
                u"add commit push pull clone merge rebase reset checkout switch restore cherry-pick revert "
                u"rm mv stash apply am init branch tag config clean"))
        return Effect::Writes;
    return Effect::Unknown;
}

void runCarriedCode(const QString &verb, const Values &rest, Walk &walk)
{
    std::optional<Value> code;
    if (isOneOf(verb, u"submodule bisect") && isOneOf(rest.value(0).text, u"foreach run"))
        code = joined(Options(rest.mid(1), {}, Options::Order::OptionsFirst).operands());
    else if (verb == "rebase")
        code = Options(rest, u"-x --exec").valueOf(u"-x --exec");
    if (!code)
        return;
    const Walk::Subshell subshell(walk);
    walk.place().folder = unknownFolder.toString();
    walk.runCode(*code, Shell::Posix);
}

} // namespace

bool judgeGit(const Call &call, Walk &walk)
{
    if (call.program != "git")
        return false;
    const Options global(call.arguments, u"-C -c --git-dir --work-tree --namespace --config-env",
                         Options::Order::OptionsFirst);
    const QString verb = global.operand(0);
    const Values rest = global.operands().mid(1);
    const QString settings =
        joined(call.arguments.mid(0, call.arguments.size() - global.operands().size())).text;
    if (!global.operands().value(0).isCertain || settings.contains("alias.", Qt::CaseInsensitive))
        walk.doubt("Runs a git command that is only known when it runs.");
    // A setting can name a program to run.
    if (global.hasExactly(u"-c --config-env --exec-path") || !areCertain(rest))
        walk.note(Effect::Unknown);
    if (rest.size() == 1 && isOneOf(rest[0].text, u"--help -h"))
        return true;
    runCarriedCode(verb, rest, walk);

    const Options options(rest, verb == "branch" ? u"" : u"-b -B -e -m -o -s --exclude --message --source");
    if (const QString danger = dangerInGit(verb, options, walk.place()); !danger.isEmpty())
        walk.destroys(Level::Ask, danger);
    if (discardsFiles(verb, rest, options, walk.place()))
        walk.destroys(Level::Ask, "Discards uncommitted changes to files.");
    if (verb == "push")
        walk.report(Level::Log, "Pushes commits to a remote.");
    if (isOneOf(verb, u"clone fetch pull ls-remote"))
        walk.note(Effect::Fetches);
    walk.note(effectOfGit(verb, options));
    return true;
}

} // namespace cr::policy
