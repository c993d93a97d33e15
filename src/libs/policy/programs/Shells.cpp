#include "libs/policy/Text.h"
#include "libs/policy/programs/Options.h"
#include "libs/policy/programs/Programs.h"

#include <QStringDecoder>

namespace cr::policy {
namespace {

void runInput(const Stream &input, Shell shell, Walk &walk)
{
    // A rule for `sh` would approve whatever is piped to it.
    walk.forbidRule();
    if (input.text)
        walk.runCode({.text = *input.text, .isCertain = input.isCertain}, shell);
    else if (input.isConnected)
        walk.runsUnknownCode();
    else
        walk.note(Effect::Unknown);
}

/// A script file is a program like any other, unless it has only just arrived.
void runFile(const Value &file, const Call &call, Shell shell, Walk &walk)
{
    walk.note(Effect::Unknown);
    if (isOneOf(file.text, u"- /dev/stdin /dev/fd/0"))
        runInput(call.input, shell, walk);
    else if (!hasKnownName(file) || walk.wasDownloaded(file))
        walk.runsUnknownCode();
}

void runPosixShell(const Call &call, Walk &walk)
{
    Values arguments = call.arguments;
    for (Value &argument : arguments) {
        if (argument.text.startsWith(u'+'))
            argument.text[0] = u'-';
    }
    const Options options(arguments, u"-o -O --rcfile --init-file", Options::Order::OptionsFirst);
    if (options.hasExactly(u"-c"))
        walk.runCode(options.operands().value(0), Shell::Posix, call.input);
    else if (options.hasExactly(u"--version"))
        return;
    else if (options.operands().isEmpty() || options.hasExactly(u"-s"))
        runInput(call.input, Shell::Posix, walk);
    else
        runFile(options.operands()[0], call, Shell::Posix, walk);
}

/// cmd reads its command line itself, quotes included, and drops the outermost two.
Value cmdLineOf(const Values &words, Shell caller)
{
    Value line = joined(words);
    QStringList texts;
    for (const Value &word : words) {
        const bool needsQuotes = words.size() > 1 && word.text.contains(u' ');
        texts.append(caller == Shell::Cmd && !word.source.isEmpty() && word.source.contains(u'"')
                         ? word.source
                         : (needsQuotes ? u'"' + word.text + u'"' : word.text));
    }
    line.text = texts.join(u' ');
    const bool isQuotedProgram = words.size() > 1 && !line.text.endsWith(u'"');
    if (caller == Shell::Cmd && line.text.startsWith(u'"') && !isQuotedProgram)
        line.text.remove(line.text.lastIndexOf(u'"'), 1).remove(0, 1);
    return line;
}

void runCmd(const Call &call, Walk &walk)
{
    for (qsizetype at = 0; at < call.arguments.size(); ++at) {
        // Git Bash needs the slash doubled.
        const Value option = tailOf(call.arguments[at], call.arguments[at].text.startsWith("//") ? 1 : 0);
        if (!isOneOf(option.text.left(2).toLower(), u"/c /k /r"))
            continue;
        Values words = call.arguments.mid(at + 1);
        if (option.text.size() > 2)
            words.prepend({.text = option.text.mid(2), .isCertain = option.isCertain});
        walk.runCode(cmdLineOf(words, walk.place().shell), Shell::Cmd, call.input);
        return;
    }
    runInput(call.input, Shell::Cmd, walk);
}

void runEncoded(Value code, Walk &walk)
{
    const auto bytes =
        QByteArray::fromBase64Encoding(code.text.toLatin1(), QByteArray::AbortOnBase64DecodingErrors);
    code.isCertain &= static_cast<bool>(bytes);
    code.text = QStringDecoder(QStringDecoder::Utf16LE).decode(*bytes);
    // Nobody can tell from such a rule what it allows.
    walk.forbidRule();
    walk.runCode(code, Shell::PowerShell);
}

void runPowerShellCode(const Values &words, const Call &call, Walk &walk)
{
    if (words.isEmpty() || words[0].text == "-")
        runInput(call.input, Shell::PowerShell, walk);
    else
        walk.runCode(joined(words), Shell::PowerShell, call.input);
}

void runPowerShell(const Call &call, Walk &walk)
{
    qsizetype at = 0;
    for (; at < call.arguments.size(); ++at) {
        const QString &text = call.arguments[at].text;
        if (text.size() < 2 || !isAmong(text[0], u"-/"))
            break;
        const QString name = text.mid(text.startsWith("--") ? 2 : 1).toLower();
        if (abbreviates(name, u"encodedcommand", 1) || name == "ec") {
            runEncoded(call.arguments.value(at + 1), walk);
            return;
        }
        if (abbreviates(name, u"file", 1)) {
            runFile(call.arguments.value(at + 1), call, Shell::PowerShell, walk);
            return;
        }
        if (abbreviates(name, u"command", 1)) {
            ++at;
            break;
        }
        if (abbreviates(name, u"workingdirectory", 2) || name == "wd")
            walk.moveTo(call.arguments.value(++at));
        else if (abbreviates(name, u"executionpolicy", 2) || abbreviates(name, u"windowstyle", 1) ||
                 isOneOf(name, u"ep version inputformat outputformat configurationname"))
            ++at;
    }
    runPowerShellCode(call.arguments.mid(at), call, walk);
}

void runWsl(const Call &call, Walk &walk)
{
    const bool startsAtHome = call.arguments.value(0).text == "~";
    const Options options(call.arguments.mid(startsAtHome ? 1 : 0),
                          u"-d -u --distribution --user --cd --shell-type", Options::Order::OptionsFirst);
    if (options.hasExactly(u"--unregister")) {
        walk.destroys(Level::Ask, "Deletes a WSL system with all its files.");
        return;
    }
    Place &place = walk.place();
    place.shell = Shell::Posix;
    place.home = place.home.startsWith(u'/') ? place.home : unknownHome.toString();
    if (const auto folder = options.valueOf(u"--cd"); folder || startsAtHome)
        walk.moveTo(startsAtHome || folder->text == "~" ? Value{.text = place.home} : *folder);
    if (options.operands().isEmpty()) {
        runInput(call.input, Shell::Posix, walk);
        return;
    }
    // Its shell gets the line with the quotes still in it, so a word with spaces stays one word.
    Values words = options.operands();
    for (Value &word : words) {
        if (word.text.contains(u' ') && words.size() > 1)
            word.text = u'\'' + word.text.replace("'", "'\\''") + u'\'';
    }
    walk.runCode(joined(words), Shell::Posix, call.input);
}

void runSsh(const Call &call, Walk &walk)
{
    constexpr QStringView valued = u"-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w";
    const Options before(call.arguments, valued, Options::Order::OptionsFirst);
    const Options after(before.operands().mid(1), valued, Options::Order::OptionsFirst);
    walk.note(Effect::Fetches);
    if (before.hasExactly(u"-R") || after.hasExactly(u"-R"))
        walk.report(Level::Ask, "Opens a port of this computer to another one.");
    walk.place() = {
        .folder = unknownHome.toString(), .home = unknownHome.toString(), .ceiling = walk.place().ceiling};
    if (after.operands().isEmpty())
        runInput(call.input, Shell::Posix, walk);
    else
        walk.runCode(joined(after.operands()), Shell::Posix, call.input);
}

void runAsUser(const Call &call, Walk &walk)
{
    walk.report(Level::Log, "Runs as administrator.");
    walk.note(Effect::Unknown);
    if (const auto code = Options(call.arguments, u"-c -s --command --shell").valueOf(u"-c --command"))
        walk.runCode(*code, Shell::Posix, call.input);
    else
        runInput(call.input, Shell::Posix, walk);
}

/// `eval "$(pyenv init -)"` and the like, which only set up the shell for a tool.
bool setsUpTool(const Values &arguments)
{
    static const QRegularExpression setUp(
        R"(^["]?\$\((\S*/)?(ssh-agent|(pyenv|rbenv|nodenv|jenv|starship|zoxide) init|(fnm|opam) env|brew shellenv|)"
        R"(mise activate|direnv (hook|export)|(conda|micromamba) shell|minikube docker-env)[\w .=-]*\)["]?$)");
    return std::ranges::all_of(arguments, [](const Value &each) { return each.source.contains(setUp); });
}

/// These run code in the shell that calls them.
bool judgeEvaluation(const Call &call, Walk &walk)
{
    if (call.program == "eval" && setsUpTool(call.arguments)) {
        walk.note(Effect::Unknown);
    } else if (call.program == "eval") {
        walk.runCode(joined(call.arguments), Shell::Posix, call.input);
    } else if (isOneOf(call.program, u"iex invoke-expression")) {
        runPowerShellCode(call.arguments.mid(isParameter(call.arguments.value(0), u"command", 1) ? 1 : 0),
                          call, walk);
    } else if (isOneOf(call.program, u"source .")) {
        runFile(call.arguments.value(0), call, Shell::Posix, walk);
    } else if (isOneOf(call.program, u"set-alias sal new-alias nal doskey") ||
               (call.program == "alias" && joined(call.arguments).text.contains(u'='))) {
        walk.doubt("Gives a command another name, which hides what later ones do.");
    } else {
        return false;
    }
    return true;
}

} // namespace

bool judgeShell(const Call &call, Walk &walk)
{
    if (judgeEvaluation(call, walk))
        return true;
    const Walk::Subshell subshell(walk);
    if (isOneOf(call.program, u"sh bash zsh dash ksh ash fish csh tcsh"))
        runPosixShell(call, walk);
    else if (call.program == "cmd")
        runCmd(call, walk);
    else if (isOneOf(call.program, u"powershell pwsh"))
        runPowerShell(call, walk);
    else if (call.program == "wsl")
        runWsl(call, walk);
    else if (call.program == "ssh")
        runSsh(call, walk);
    else if (isOneOf(call.program, u"su runuser"))
        runAsUser(call, walk);
    else if (call.program == "watch")
        walk.runCode(
            joined(Options(call.arguments, u"-n --interval", Options::Order::OptionsFirst).operands()),
            Shell::Posix);
    else if (call.program == "forfiles" && hasSwitch(call.arguments, u"c"))
        walk.doubt("Runs a command on files that are only known when it runs.");
    else if (call.program == "trap")
        walk.runCode(Options(call.arguments).operands().value(0), Shell::Posix);
    else
        return false;
    return true;
}

} // namespace cr::policy
