#include "libs/policy/Text.h"
#include "libs/policy/programs/Options.h"
#include "libs/policy/programs/Programs.h"

namespace cr::policy {
namespace {

struct Wrapper {
    QStringView programs;
    QStringView valuedOptions;
    /// Operands that come before the command.
    int ownOperands = 0;
};

constexpr QStringView elevators = u"sudo doas pkexec gsudo run0";
constexpr Wrapper wrappers[] = {
    {elevators, u"-u -g -h -p -C -D -R -T -U -r -t --user --group --host --prompt --chdir"},
    {u"env", u"-u -C -S -a --unset --chdir --split-string"},
    {u"command builtin nohup setsid busybox call unbuffer caffeinate winpty cross-env shx", {}},
    {u"exec", u"-a"},
    {u"time", u"-f -o --format --output"},
    {u"nice ionice", u"-n -c --adjustment --class"},
    {u"stdbuf", u"-i -o -e"},
    {u"strace ltrace", u"-e -o -p -s"},
    {u"timeout", u"-k -s --kill-after --signal", 1},
    {u"chroot taskset chrt flock", u"-w -E", 1},
    {u"npx bunx uvx pnpx", u"-p -c --package --call --from"},
    {u"xargs parallel", u"-a -d -E -I -L -n -P -s -j --arg-file --delimiter --max-args --max-procs"},
};

/// xargs adds words that come from its input.
Values withInputWords(Values command, const Options &options, const Call &call)
{
    const QString placeholder = options.valueOf(u"-I").value_or(Value{.text = "{}"}).text;
    if (const Values &found = call.input.listing; !found.isEmpty() && !command.isEmpty()) {
        const qsizetype at = textsOf(command).indexOf(placeholder);
        const qsizetype places = joined(command).text.count(placeholder);
        if (places == 0)
            return command + found;
        if (places == 1 && at >= 0)
            return command.mid(0, at) + found + command.mid(at + 1);
    }
    const bool isKnown = call.input.text.has_value() && call.input.text->size() < 1000;
    const QString input = isKnown ? call.input.text->simplified() : "$input";
    bool isPlaced = false;
    for (Value &word : command) {
        if (placeholder.isEmpty() || !word.text.contains(placeholder))
            continue;
        word = {.text = QString(word.text).replace(placeholder, input.left(100)),
                .isKnown = isKnown,
                .isCertain = false};
        isPlaced = true;
    }
    if (isPlaced || command.isEmpty())
        return command;
    for (const QString &text : input.split(u' '))
        command.append({.text = text, .isKnown = isKnown, .isCertain = false});
    return command;
}

void runWrapped(const Wrapper &wrapper, const Call &call, Walk &walk)
{
    const Options options(call.arguments, wrapper.valuedOptions, Options::Order::OptionsFirst);
    if (call.program == "command" && options.has(u"-v -V"))
        return;
    std::optional<Walk::Subshell> subshell;
    if (!isOneOf(call.program, u"command builtin call time"))
        subshell.emplace(walk);
    if (isOneOf(call.program, elevators))
        walk.report(Level::Log, "Runs as administrator.");
    if (!isOneOf(call.program, u"env command builtin time timeout nice xargs") || options.has(u"-o --output"))
        walk.note(Effect::Unknown);
    if (const auto folder = options.valueOf(call.program == "env" ? u"-C --chdir" : u"-D --chdir"))
        walk.moveTo(*folder);

    Values command = options.operands().mid(wrapper.ownOperands);
    while (!command.isEmpty() && (command[0].text.contains(u'=') || command[0].text == "-")) {
        command.removeFirst();
        walk.note(Effect::Unknown);
    }
    const auto code = options.valueOf(call.program == "npx" ? u"-c --call" : u"-S --split-string");
    if (code && !code->text.isEmpty())
        walk.runCode(joined(Values{*code} + command), Shell::Posix, call.input);
    else if (command.value(0).text == "-c")
        walk.runCode(command.value(1), Shell::Posix, call.input);
    else if (command.isEmpty() && isOneOf(call.program, elevators) && options.has(u"-s -i"))
        walk.runWords({{.text = "sh"}}, call.input);
    else if (isOneOf(call.program, u"xargs parallel"))
        walk.runWords(withInputWords(command, options, call), {});
    else
        walk.runWords(command, call.input);
}

/// `uv run X` and the like. Returns the arguments that follow.
std::optional<Values> runnerArguments(const Call &call)
{
    const QString verb = call.arguments.value(0).text;
    if ((isOneOf(call.program, u"uv poetry pipenv pdm conda") && verb == "run") ||
        (isOneOf(call.program, u"npm pnpm yarn bundle") && isOneOf(verb, u"exec dlx")))
        return call.arguments.mid(1);
    return std::nullopt;
}

/// The options before a container's command are too many to know, so it is found by its name. What it
/// destroys there may well be a throwaway.
void runInContainer(const Call &call, Walk &walk)
{
    const Walk::Subshell subshell(walk);
    walk.place().ceiling = Level::Ask;
    walk.note(Effect::Unknown);
    for (qsizetype at = 1; at < call.arguments.size(); ++at) {
        if (isOneOf(programName(call.arguments[at].text),
                    u"sh bash ash rm find git dd psql mysql mariadb sqlite3 mongo mongosh redis-cli dropdb "
                    u"npx npm pnpm yarn "
                    u"env printenv cat python python3 php rails rake bundle alembic pg_restore")) {
            walk.runWords(call.arguments.mid(at), call.input);
            return;
        }
    }
}

void startProcess(const Call &call, Walk &walk)
{
    Values line;
    for (qsizetype at = 0; at < call.arguments.size(); ++at) {
        Value argument = call.arguments[at];
        const QString name = argument.text.toLower();
        const bool isTitle = walk.place().shell == Shell::Cmd && at == 0 && argument.source.startsWith(u'"');
        if (isOneOf(name, u"-verb -workingdirectory -windowstyle") || (line.isEmpty() && name == "/d")) {
            if (call.arguments.value(++at).text.toLower() == "runas")
                walk.report(Level::Log, "Runs as administrator.");
        } else if (!isTitle && !(line.isEmpty() && isOneOf(name, u"/b /wait /min /max")) &&
                   !isOneOf(name, u"-filepath -argumentlist -args -wait -nonewwindow -passthru")) {
            if (argument.isList)
                argument.text.replace(u',', u' ');
            if (line.isEmpty() && argument.text.contains(u' '))
                argument.text = u'"' + argument.text + u'"';
            line.append(argument);
        }
    }
    const Walk::Subshell subshell(walk);
    walk.note(Effect::Unknown);
    if (walk.wasDownloaded(line.value(0)))
        walk.runsUnknownCode();
    walk.runCode(joined(line), Shell::Cmd);
}

} // namespace

void judgeUnknownWrapper(const Call &call, Walk &walk)
{
    for (qsizetype at = 0; at + 1 < call.arguments.size(); ++at) {
        const QString &word = call.arguments[at].text;
        const QString &following = call.arguments[at + 1].text;
        if ((word == "rm" && isOneOf(following.toLower(), u"-r -rf -fr")) ||
            (word == "git" && isOneOf(following, u"push reset clean")) ||
            (isOneOf(word, u"sh bash") && following == "-c")) {
            const Walk::Subshell subshell(walk);
            walk.place().ceiling = Level::Ask;
            walk.runWords(call.arguments.mid(at), call.input);
            return;
        }
    }
}

bool judgeWrapper(const Call &call, Walk &walk)
{
    for (const Wrapper &wrapper : wrappers) {
        if (isOneOf(call.program, wrapper.programs)) {
            runWrapped(wrapper, call, walk);
            return true;
        }
    }
    const QStringList leading = textsOf(call.arguments.mid(0, 6));
    if (const auto arguments = runnerArguments(call))
        runWrapped({{}, u"-n --with --project"}, {"runner", *arguments, call.input}, walk);
    else if (isOneOf(call.program, u"docker podman docker-compose kubectl") &&
             (leading.contains("exec") || leading.contains("run")))
        runInContainer(call, walk);
    else if (isOneOf(call.program, u"start start-process saps"))
        startProcess(call, walk);
    else
        return false;
    return true;
}

} // namespace cr::policy
