#include "libs/policy/Walk.h"

#include "libs/policy/Paths.h"
#include "libs/policy/Secrets.h"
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
    if (!walk.m_printed.what.isEmpty()) {
        walk.m_sources.append(walk.m_printed.source);
        walk.report(Level::Ask, QString("Shows %1 to the agent and its model.").arg(walk.m_printed.what));
    }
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
        if (command.link != Link::Pipe)
            prints(output.secret);
        output = runCommand(command, command.link == Link::Pipe ? output : input);
        if (followsFailedMove && m_place.folder == folderNow)
            m_place.folder = folderAfter;
        folderBefore = folderNow;
    }
    prints(output.secret);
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
    std::optional<Value> outputFile;
    for (const Redirection &redirection : command.redirections) {
        if (const std::optional<Value> file = redirect(redirection, input); file && !redirection.isForErrors)
            outputFile = file;
    }
    if (!command.functionName.isEmpty() || command.isExpression || !command.assignments.empty())
        forbidRule();
    if (!command.functionName.isEmpty() && pipesInto(command.body, command.functionName))
        report(Level::Ask, "Starts copies of itself without end.");
    const Secret printedBefore = std::exchange(m_printed, {});
    Stream output = runParts(command, input);
    output.secret = std::exchange(m_printed, printedBefore);
    const bool printsNothing =
        command.body.empty() && (command.words.empty() || command.words[0].source == ":");
    if (outputFile && printsNothing && !command.redirections.back().appends)
        empties(*outputFile);
    if (outputFile)
        storesSecret(std::exchange(output.secret, {}).what, *outputFile);
    for (const Redirection &redirection : command.redirections) {
        if (m_hasDownloaded && redirection.kind == Redirection::Kind::Write)
            rememberDownload({{.text = redirection.target->source}});
    }
    m_sources.removeLast();
    return output;
}

Stream Walk::runParts(const Command &command, const Stream &input)
{
    if (m_place.shell == Shell::PowerShell && command.link == Link::Pipe)
        m_place.assign("_", representativeOf(input.listing, m_place));
    Values words;
    for (const Word &word : command.words) {
        const Values values = expand(word, m_place, substitution());
        inspect(values);
        if (m_budget < 0)
            return {};
        words += values;
    }
    assign(command);
    const bool isLoop = command.isExpression && !command.body.empty() && command.assignments.size() == 1;
    if (isLoop)
        m_place.assign(command.assignments[0].name, representativeOf(words, m_place));
    for (const QString &method : command.methods)
        judgeMethod(method, *this);
    if (!command.body.empty())
        return runScript(command.body, input);
    if (command.isExpression)
        return valueOfExpression(command, words);
    if (m_depth == 0 && !words.isEmpty())
        addPart(command, words, input);
    return runWords(words, input);
}

Stream Walk::valueOfExpression(const Command &command, const Values &words)
{
    if (!command.assignments.empty())
        return {};
    if (words.size() != 1)
        return {.listing = std::ranges::all_of(words, &Value::isKnown) ? words : Values()};
    if (m_place.shell == Shell::PowerShell)
        prints({words[0].secret});
    return words[0].isKnown ? Stream{.text = words[0].text, .listing = words} : Stream();
}

void Walk::addPart(const Command &command, const Values &words, const Stream &input)
{
    const QString start = plainPath(m_context.workingFolder, {}, true);
    const Place top{.workspace = m_place.workspace.isEmpty() ? start : m_place.workspace};
    const QString folder = top.inWorkspace(m_place.folder).value_or(m_place.folder);
    m_reading.parts.append({words, changesFolder(words[0].text, m_place.shell), input.isConnected,
                            command.link, folder == "." ? QString() : folder});
}

Stream Walk::runWords(const Values &words, const Stream &input)
{
    const QScopedValueRollback deeper(m_depth, m_depth + 1);
    if (words.isEmpty() || !spend(m_depth > deepestCall ? largestBudget + 1 : words.size()))
        return {};
    if (!words[0].isCertain && m_hasDownloaded)
        runsUnknownCode();
    else if (!hasKnownName(words[0]) || (words[0].hasWildcard && !isOneOf(words[0].text, u"[ [[ ?")))
        doubt("Runs a program whose name is only known when it runs.");
    else if (!words[0].isCertain)
        note(Effect::Unknown);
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
            m_place.assign(assignment.name, value.isKnown ? std::optional(value.text) : std::nullopt,
                           value.secret);
    }
}

std::optional<Value> Walk::redirect(const Redirection &redirection, Stream &input)
{
    const bool writes = redirection.kind == Redirection::Kind::Write;
    const QString source = redirection.target->source.toLower();
    const bool mayBeWindows = m_place.shell != Shell::Posix || m_context.shells != QList{Shell::Posix};
    if (mayBeWindows && isOneOf(source, u"nul nul: $null"))
        return writes ? std::optional(Value{.text = "/dev/null"}) : std::nullopt;
    const Value target = expandWhole(*redirection.target, m_place, substitution());
    inspect({target});
    if (redirection.kind != Redirection::Kind::Text &&
        isOneOf(target.text, u"/dev/null /dev/stdout /dev/stderr"))
        return writes && target.text == "/dev/null" ? std::optional(target) : std::nullopt;
    forbidRule();
    if (writes) {
        if (redirection.appends)
            writesTo(target);
        else
            overwrites(target);
        return target;
    }
    input = {.isConnected = true, .secret = {target.secret, shownSource()}};
    if (redirection.kind == Redirection::Kind::Text) {
        input.text = target.text;
        input.isCertain = target.isCertain;
    } else if (isSecretFile(target, m_place)) {
        input.secret.what = secret::file;
    }
    return std::nullopt;
}

RunScript Walk::substitution()
{
    return [this](const Script &script) {
        const QScopedValueRollback deeper(m_depth, m_depth + 1);
        const Subshell subshell(*this);
        const QScopedValueRollback captured(m_printed, Secret());
        const Stream output = runScript(script, {});
        return Printed{output.text ? output.text : representativeOf(output.listing, m_place), m_printed.what};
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
