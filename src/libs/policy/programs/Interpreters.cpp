// Other languages are not parsed. Code that a command carries is only searched for telling names.
#include "libs/policy/Text.h"
#include "libs/policy/programs/Options.h"
#include "libs/policy/programs/Programs.h"

namespace cr::policy {
namespace {

void judgeForeignCode(const QString &code, Walk &walk)
{
    if (containsOneOf(code, u"rmtree rmSync rmdirSync fs.rm( rm_rf remove_tree rimraf"))
        walk.destroys(Level::Ask, "Runs code that deletes folders.");
    else if (containsOneOf(code, u"system( os.system subprocess child_process popen shell_exec") ||
             code.contains("system \"") || code.contains("system '") ||
             (code.contains("exec(") && !code.contains(".exec(")))
        walk.doubt("Runs code that starts other programs.");
    else if (code.contains("drop ", Qt::CaseInsensitive) && !dangerInQuery(code).isEmpty())
        walk.destroys(Level::Ask, dangerInQuery(code));
}

} // namespace

void judgeInterpreter(const Call &call, Walk &walk)
{
    if (isOneOf(call.program, u"awk gawk"))
        judgeForeignCode(joined(call.arguments).text, walk);
    // `ForEach-Object Name` calls the method of that name, if there is one.
    if (isOneOf(call.program, u"% foreach foreach-object") && isName(call.arguments.value(0).text))
        judgeMethod(call.arguments[0].text.toLower(), walk);
    const bool isPython = call.program.startsWith("python") || call.program == "py";
    if (!isPython && !isOneOf(call.program, u"node deno bun ruby perl php"))
        return;
    const QStringView codeOptions = isPython ? u"-c" : u"-e -E -r --eval --print";
    const Options options(call.arguments, codeOptions.toString() + " -m -W -X", Options::Order::OptionsFirst);
    const Value script = options.operands().value(0, {.text = "-"});
    if (options.hasExactly(u"-m"))
        return;
    if (options.hasExactly(codeOptions) || options.hasExactly(u"-p") || script.text == "eval") {
        judgeForeignCode(joined(call.arguments).text, walk);
        if (!options.valueOf(codeOptions).value_or(Value()).isKnown && walk.hasDownloaded())
            walk.runsUnknownCode();
    } else if (script.text == "-" && call.input.text) {
        judgeForeignCode(*call.input.text, walk);
    } else if ((script.text == "-" && call.input.isConnected) || walk.wasDownloaded(script) ||
               (!script.isKnown && walk.hasDownloaded())) {
        walk.runsUnknownCode();
    }
}

void judgeMethod(const QString &method, Walk &walk)
{
    if (method.startsWith("download")) {
        walk.note(Effect::Fetches);
        walk.rememberDownload({});
    } else if (method.startsWith("delete")) {
        walk.destroys(Level::Ask, "Deletes files or folders through .NET.");
    } else if (method.isEmpty() || method.startsWith("invoke") ||
               isOneOf(method, u"start create run exec shellexecute")) {
        walk.runsUnknownCode();
    } else if (method.startsWith("writeall") || method.startsWith("appendall")) {
        walk.note(Effect::Writes);
    } else if (!isOneOf(
                   method,
                   u"tostring trim trimstart trimend split substring tolower toupper contains "
                   u"startswith endswith indexof round join readalltext exists getenvironmentvariable")) {
        walk.note(Effect::Unknown);
    }
}

} // namespace cr::policy
