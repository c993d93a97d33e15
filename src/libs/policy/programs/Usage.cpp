#include "libs/policy/programs/Usage.h"

#include "libs/policy/Paths.h"
#include "libs/policy/Text.h"
#include "libs/policy/programs/Programs.h"

namespace cr::policy {
namespace {

QStringList wordsOf(const Values &arguments)
{
    QStringList words;
    for (const Value &argument : arguments) {
        const QString text = argument.text.toLower();
        // A title or a message names no verb, but a template may name a field.
        if (!text.contains(u' ') || text.contains("{{"))
            words.append(text);
        if (text.startsWith(u'-') && text.contains(u'=') && !isOneOf(text.section(u'=', 1), u"false none"))
            words.append(text.section(u'=', 0, 0));
    }
    return words;
}

QString toolName(const QString &word)
{
    return programName(word).section(u'@', 0, 0);
}

} // namespace

bool ToolCall::has(QStringView patterns) const
{
    return std::ranges::any_of(words, [&](const QString &word) { return matchesOneOf(word, patterns); });
}

QList<ToolCall> toolCallsOf(const Call &call)
{
    QList<ToolCall> calls{{toolName(call.program), wordsOf(call.arguments)}};
    const QStringList words = calls[0].words;
    if (calls[0].has(u"--dry-run --dryrun --pretend --help -help -whatif") || words.value(0) == "help" ||
        words.contains("/?"))
        return {};
    if (matchesOneOf(call.program, u"python* py php node ruby npm pnpm yarn bun sail")) {
        const auto tool = std::ranges::find_if(
            words, [&](const QString &word) { return !word.startsWith(u'-') && word != call.program; });
        if (tool != words.end())
            calls.append({toolName(*tool), QStringList(tool + 1, words.end())});
    }
    return calls;
}

bool Usage::fits(const ToolCall &call) const
{
    return matchesOneOf(call.program, programs) && (verbs.isEmpty() || call.has(verbs)) &&
           (details.isEmpty() || call.has(details)) && !call.has(exceptions);
}

void applyRules(std::span<const UsageRule> rules, const ToolCall &call, Walk &walk)
{
    for (const UsageRule &rule : rules) {
        if (rule.usage.fits(call))
            walk.destroys(rule.level, rule.reason.toString());
    }
}

} // namespace cr::policy
