#include "fuzz/targets/Targets.h"
#include "libs/policy/Rules.h"

namespace cr::fuzz {
namespace {

QString faultInVerdict(const policy::Verdict &verdict, const QString &text)
{
    const bool isAllow = verdict.level == policy::Level::Allow;
    if (verdict.reason.isEmpty() != isAllow || verdict.part.isEmpty() != isAllow)
        return "A reason or a part does not go with the level.";
    return text.contains(verdict.part) ? QString() : QString("The part is not in the text.");
}

QString faultInCommand(const QString &text, const policy::Context &context)
{
    const policy::Verdict verdict = policy::judgeCommand(text, context);
    if (!verdict.isUnderstood && verdict.level < policy::Level::Ask)
        return "What is not understood is not asked about.";
    const bool mustBeSeen = verdict.level > policy::Level::Log || verdict.namesUs;
    if (!policy::rulesFor(text, context).isEmpty() && mustBeSeen)
        return "There is a rule for what the user must see.";
    return faultInVerdict(verdict, text);
}

} // namespace

/// Judges the text as a command of each shell and as a prompt. Nothing is run.
QString tryPolicy(const QByteArray &input)
{
    using enum policy::Shell;
    const QString text = QString::fromUtf8(input);
    policy::Context context{.workspace = "/home/dev/app",
                            .workingFolder = "/home/dev/app",
                            .home = "/home/dev",
                            .ownNames = {"cursor-remote", "/home/dev/data", "9222"}};
    for (const policy::Shell shell : {Posix, PowerShell, Cmd}) {
        context.shells = {shell};
        if (QString fault = faultInCommand(text, context); !fault.isEmpty())
            return fault;
    }
    const policy::Verdict verdict = policy::judgePrompt(text, context);
    return verdict.level == policy::Level::Block ? QString("A prompt is blocked.")
                                                 : faultInVerdict(verdict, text);
}

} // namespace cr::fuzz
