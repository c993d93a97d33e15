#include "libs/policy/Text.h"
#include "libs/policy/programs/Options.h"
#include "libs/policy/programs/Programs.h"

namespace cr::policy {
namespace {

constexpr QStringView readers =
    u"ls cat head tail wc grep egrep fgrep pwd echo printf which whoami id uname stat du df ps diff cmp cut "
    u"tr "
    u"basename dirname realpath readlink test [ true false : sleep printenv jq nl tac rev seq column comm od "
    u"hexdump strings md5sum sha1sum sha256sum nproc free uptime lsof pgrep type exit dir where findstr ver "
    u"tasklist systeminfo more cls clear fc gci gc gi gl gcm gps gm sls select measure ft fl group ? "
    u"test-path resolve-path split-path join-path select-string select-object where-object sort-object "
    u"measure-object group-object compare-object format-table format-list format-wide out-string out-null "
    u"out-host write-output write-host convertfrom-json convertto-json start-sleep";

constexpr QStringView writers =
    u"cp mv mkdir touch ln chmod chown chgrp unlink patch install copy move ren rename md mklink xcopy "
    u"robocopy "
    u"setx new-item ni copy-item cpi move-item mi rename-item rni clear-content set-item set-itemproperty "
    u"remove-itemproperty expand-archive compress-archive export-csv";

/// A reader that some options turn into something else.
struct Reader {
    QStringView programs;
    QStringView options;
    Effect effect;
};

constexpr Reader guardedReaders[] = {
    {u"sed", u"-i --in-place", Effect::Writes},        {u"sort tree", u"-o --output", Effect::Writes},
    {u"rg", u"--pre --hostname-bin", Effect::Unknown}, {u"fd", u"-x -X --exec --exec-batch", Effect::Unknown},
    {u"awk gawk", u"-i -f", Effect::Unknown},          {u"date", u"-s --set", Effect::Unknown},
    {u"file", u"-C --compile", Effect::Unknown},       {u"uniq hostname", {}, Effect::Unknown},
};

/// sed and awk can write and start programs from their scripts, so only the plainest count as reading.
bool hasPlainOperands(const Call &call, const Options &options)
{
    const QString first = options.operand(0);
    if (call.program == "sed") {
        const bool printsLines =
            std::ranges::all_of(first, [](QChar each) { return isAmong(each, u"0123456789,;$pqd"); });
        const bool substitutes = first.startsWith("s/") && first.count(u'/') == 3 &&
                                 !containsAmong(first, u";\n") &&
                                 !containsAmong(first.section(u'/', 3), u"we");
        return (printsLines || substitutes) && !options.has(u"-e -f --expression --file");
    }
    if (call.program.endsWith("awk"))
        return !containsOneOf(joined(call.arguments).text, u"system > |");
    if (call.program == "sort")
        return !options.has(u"--compress-program") && !hasSwitch(call.arguments, u"o");
    if (call.program == "hostname")
        return first.isEmpty();
    return call.program != "uniq" || options.operands().size() < 2;
}

Effect effectOfVerb(const Call &call, const QString &verb)
{
    if (isOneOf(call.program, u"npm pnpm yarn bun pip pip3 uv cargo apt apt-get brew winget choco gem")) {
        if (isOneOf(verb, u"ls list show freeze why tree"))
            return Effect::Reads;
        if (isOneOf(verb, u"install i ci add remove uninstall update upgrade"))
            return Effect::Writes;
    }
    const bool lists = isOneOf(call.program, u"docker podman kubectl") &&
                       isOneOf(verb, u"ps images logs inspect get describe version");
    return lists ? Effect::Reads : Effect::Unknown;
}

} // namespace

Effect effectOf(const Call &call)
{
    if (isOneOf(call.program, readers) || (call.program.startsWith("get-") && !call.program.contains(u'.')))
        return Effect::Reads;
    // Their blocks are judged on their own, but a bare word would name a method to call.
    if (isOneOf(call.program, u"% foreach foreach-object") && call.arguments.value(0).source.startsWith(u'{'))
        return Effect::Reads;
    if (call.arguments.size() == 1 && call.arguments[0].text == "--version")
        return Effect::Reads;
    if (isOneOf(call.program, writers))
        return Effect::Writes;
    const Options options(call.arguments);
    for (const Reader &reader : guardedReaders) {
        if (!isOneOf(call.program, reader.programs))
            continue;
        if (options.has(reader.options))
            return reader.effect;
        return areCertain(call.arguments) && hasPlainOperands(call, options) ? Effect::Reads
                                                                             : Effect::Unknown;
    }
    return effectOfVerb(call, options.operand(0));
}

} // namespace cr::policy
