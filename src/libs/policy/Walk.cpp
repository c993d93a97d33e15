#include "libs/policy/Walk.h"

#include "libs/policy/Paths.h"
#include "libs/policy/Text.h"
#include "libs/policy/programs/Programs.h"

#include <QScopedValueRollback>

namespace cr::policy {
namespace {

constexpr qsizetype maxTextLength = 100'000;
constexpr int deepestCall = 24;
/// Across nested shells, each of which has its parser's bound to itself. It keeps the stack small.
constexpr int deepestCommand = 48;
/// In characters, like the rest of the budget.
constexpr qsizetype costOfWord = 30;
constexpr qsizetype largestBudget = 200'000;

Parsed parseAs(Shell shell, const QString &text)
{
    if (text.size() > maxTextLength)
        return {.fit = Fit::TooBig};
    if (shell == Shell::Posix)
        return parsePosix(text);
    return shell == Shell::PowerShell ? parsePowerShell(text) : parseCmd(text);
}

bool pipesInto(const Script &script, const QString &program)
{
    return std::ranges::any_of(script, [&](const Command &each) {
        return (each.link == Link::Pipe && !each.words.empty() && each.words[0].source == program) ||
               pipesInto(each.body, program);
    });
}

} // namespace

Walk::Walk(const QString &text, Shell shell, const Context &context)
    : m_text(text), m_context(context), m_ownNames(context.ownNames), m_reading{.shell = shell},
      m_place{.shell = shell,
              .folder = context.workingFolder.isEmpty() ? "." : plainPath(context.workingFolder, {}, true),
              .home = context.home.isEmpty() ? unknownHome.toString() : plainPath(context.home, {}, true),
              .workspace = plainPath(context.workspace, {}, true)},
      m_budget(std::min(largestBudget, 10'000 + 200 * text.size()))
{
}

Reading Walk::read(const QString &text, Shell shell, const Context &context)
{
    Walk walk(text, shell, context);
    const Place &place = walk.m_place;
    walk.m_reading.leavesWorkspace =
        isAbsolute(place.folder) && !place.workspace.isEmpty() && !isWithin(place.folder, place.workspace);
    const Fit fit = walk.runText(text, {});
    walk.m_reading.fit = std::max(walk.m_reading.fit, fit);
    return walk.m_reading;
}

Fit Walk::runText(const QString &text, const Stream &input)
{
    const Parsed parsed = parseAs(m_place.shell, text);
    runScript(parsed.script, input);
    if (parsed.fit == Fit::TooBig)
        spend(largestBudget + 1);
    if (parsed.fit == Fit::Broken) {
        m_sources.append(parsed.fault);
        doubt("Could not be read as a command, so its effect is unknown.");
        m_sources.removeLast();
    }
    return parsed.fit;
}

void Walk::runCode(const Value &code, Shell shell, const Stream &input)
{
    if (!code.isCertain)
        runsUnknownCode();
    if (!spend(code.text.size()))
        return;
    const QScopedValueRollback inShell(m_place.shell, shell);
    runText(code.text, input);
}

Stream Walk::runScript(const Script &script, const Stream &input)
{
    Stream output;
    QString folderBefore = m_place.folder;
    for (const Command &command : script) {
        if (m_hasMoved && command.link != Link::And)
            m_isFolderSure = false;
        // What follows `cd x ||` runs only if the move failed; what follows that, only if it did not.
        const QString folderAfter = m_place.folder;
        const bool followsFailedMove = command.link == Link::Or && folderBefore != folderAfter;
        if (followsFailedMove)
            m_place.folder = folderBefore;
        const QString folderNow = m_place.folder;
        output.isConnected = true;
        output = runCommand(command, command.link == Link::Pipe ? output : input);
        if (followsFailedMove && m_place.folder == folderNow)
            m_place.folder = folderAfter;
        folderBefore = folderNow;
    }
    const bool isOnePipeline =
        std::ranges::count(script, Link::Pipe, &Command::link) + 1 == std::ssize(script);
    return isOnePipeline ? output : Stream();
}

Stream Walk::runCommand(const Command &command, Stream input)
{
    if (!spend(m_sources.size() > deepestCommand ? largestBudget + 1 : costOfWord))
        return {};
    m_sources.append(command.source);
    std::optional<Subshell> subshell;
    if (command.isSubshell)
        subshell.emplace(*this);
    for (const Redirection &redirection : command.redirections)
        redirect(redirection, input);
    if (!command.functionName.isEmpty() || command.isExpression || !command.assignments.empty())
        forbidRule();
    if (!command.functionName.isEmpty() && pipesInto(command.body, command.functionName))
        report(Level::Ask, "Starts copies of itself without end.");
    Stream output = runParts(command, input);
    for (const Redirection &redirection : command.redirections) {
        if (m_hasDownloaded && redirection.kind == Redirection::Kind::Write)
            rememberDownload({{.text = redirection.target->source}});
    }
    m_sources.removeLast();
    return output;
}

Stream Walk::runParts(const Command &command, const Stream &input)
{
    Values words;
    for (const Word &word : command.words) {
        const Values values = expand(word, m_place, substitution());
        inspect(values);
        if (m_budget < 0)
            return {};
        words += values;
    }
    assign(command);
    for (const QString &method : command.methods)
        judgeMethod(method, *this);
    if (!command.body.empty())
        return runScript(command.body, input);
    if (command.isExpression) {
        const bool isOneValue = words.size() == 1 && words[0].isKnown && command.assignments.empty();
        return isOneValue ? Stream{.text = words[0].text, .listing = words} : Stream();
    }
    if (m_depth == 0 && !words.isEmpty())
        m_reading.parts.append({words, changesFolder(words[0].text, m_place.shell), input.isConnected});
    return runWords(words, input);
}

Stream Walk::runWords(const Values &words, const Stream &input)
{
    const QScopedValueRollback deeper(m_depth, m_depth + 1);
    if (words.isEmpty() || !spend(m_depth > deepestCall ? largestBudget + 1 : words.size()))
        return {};
    if (!words[0].isCertain && m_hasDownloaded)
        runsUnknownCode();
    else if (!words[0].isCertain || (words[0].hasWildcard && !isOneOf(words[0].text, u"[ [[ ?")))
        doubt("Runs a program whose name is only known when it runs.");
    if (const auto match = m_context.patterns.match(textsOf(words).join(u' '), m_reading.danger.level))
        report(match->level, match->reason);
    return judgeCall(words, input, *this);
}

void Walk::assign(const Command &command)
{
    const bool isForOneProgram = !command.words.empty() && !command.isExpression;
    for (const Assignment &assignment : command.assignments) {
        const Value value = expandWhole(assignment.value, m_place, substitution());
        inspect({value});
        const QString name = assignment.name.toUpper();
        const bool reachesPrograms = isForOneProgram || name == "PATH" || containsAmong(name, u":.");
        if (reachesPrograms && !isOneOf(name, u"LC_ALL LANG TZ NO_COLOR IFS COLUMNS"))
            note(Effect::Unknown);
        if (!isForOneProgram)
            m_place.assign(assignment.name, value.isKnown ? std::optional(value.text) : std::nullopt);
    }
}

void Walk::redirect(const Redirection &redirection, Stream &input)
{
    const QString source = redirection.target->source.toLower();
    const bool mayBeWindows = m_place.shell != Shell::Posix || m_context.shells != QList{Shell::Posix};
    if (mayBeWindows && isOneOf(source, u"nul nul: $null"))
        return;
    const Value target = expandWhole(*redirection.target, m_place, substitution());
    inspect({target});
    if (redirection.kind != Redirection::Kind::Text &&
        isOneOf(target.text, u"/dev/null /dev/stdout /dev/stderr"))
        return;
    forbidRule();
    if (redirection.kind == Redirection::Kind::Write) {
        writesTo(target);
        return;
    }
    input = {.isConnected = true};
    if (redirection.kind == Redirection::Kind::Text) {
        input.text = target.text;
        input.isCertain = target.isCertain;
    }
}

RunScript Walk::substitution()
{
    return [this](const Script &script) {
        const QScopedValueRollback deeper(m_depth, m_depth + 1);
        const Subshell subshell(*this);
        return runScript(script, {}).text;
    };
}

void Walk::inspect(const Values &values)
{
    for (const Value &value : values) {
        if (!spend(costOfWord + value.text.size()))
            return;
        m_reading.isPlain &= value.isCertain;
        m_reading.namesUs = m_reading.namesUs || m_ownNames.areReachedBy(value, m_place);
    }
}

bool Walk::spend(qsizetype cost)
{
    m_budget -= cost;
    if (m_budget >= 0)
        return true;
    m_reading.fit = Fit::TooBig;
    m_reading.doubt = {Level::Ask, "Too long or too deeply nested to check.", m_text};
    return false;
}

} // namespace cr::policy
