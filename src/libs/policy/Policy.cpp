#include "libs/policy/Policy.h"

#include "libs/policy/OwnNames.h"
#include "libs/policy/Text.h"
#include "libs/policy/Walk.h"

namespace cr::policy {
namespace {

void keepStricter(Finding &strictest, const Finding &other)
{
    if (other.level > strictest.level)
        strictest = other;
}

/// Whether the danger comes only of taking another shell's syntax for words: `rm -r build; npm test`.
bool isMisread(const Reading &reading, const QString &command)
{
    // PowerShell runs nothing of a text that has a here-document.
    if (reading.shell == Shell::PowerShell && reading.fit == Fit::Broken && command.contains("<<"))
        return true;
    return reading.danger.level < Level::Block &&
           containsAmong(reading.danger.part, reading.shell == Shell::Cmd ? u";'$`{#" : u"$");
}

/// A shell that the text was not written for still runs what it can of it, so its dangers are asked about.
/// They do not block: to cmd, `rm -r build; cd ..` deletes `..`.
void discount(Reading &reading, const QString &command)
{
    if (isMisread(reading, command))
        reading.danger = {};
    reading.danger.level = std::min(reading.danger.level, Level::Ask);
    reading.doubt = {};
    reading.byPreset = {};
}

} // namespace

QList<Reading> readingsOf(const QString &command, const Context &context)
{
    const QList<Shell> all{Shell::Posix, Shell::PowerShell, Shell::Cmd};
    QList<Reading> readings;
    for (const Shell shell : context.shells.isEmpty() ? all : context.shells)
        readings.append(Walk::read(command, shell, context));
    const auto likeliest = std::ranges::min_element(readings, {}, &Reading::fit);
    std::rotate(readings.begin(), likeliest, likeliest + 1);
    for (Reading &reading : readings) {
        if (readings[0].fit == Fit::Whole && (reading.fit == Fit::Foreign || reading.fit == Fit::Broken))
            discount(reading, command);
    }
    return readings;
}

Verdict verdictOf(const QString &command, const QList<Reading> &readings, const Context &context)
{
    Verdict verdict{.namesUs = OwnNames(context.ownNames).areIn(command)};
    // At the same level, a danger tells the user more than a doubt, and a doubt more than the preset.
    Finding strictest;
    for (const auto kind : {&Reading::danger, &Reading::doubt, &Reading::byPreset}) {
        for (const Reading &reading : readings)
            keepStricter(strictest, reading.*kind);
    }
    if (const auto match = context.patterns.match(command, strictest.level))
        strictest = {match->level, match->reason,
                     match->text.isEmpty() || !command.contains(match->text) ? command : match->text};
    verdict.level = strictest.level;
    verdict.reason = strictest.reason;
    verdict.part = strictest.part;
    for (const Reading &reading : readings) {
        verdict.isUnderstood &= reading.doubt.level == Level::Allow;
        verdict.namesUs |= reading.namesUs;
    }
    for (const Part &part : readings[0].parts)
        verdict.parts.append(textsOf(part.words));
    return verdict;
}

Verdict judgeCommand(const QString &command, const Context &context)
{
    return verdictOf(command, readingsOf(command, context), context);
}

} // namespace cr::policy
