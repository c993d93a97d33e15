// Other languages are not parsed. Code that a command carries is only searched for telling names.
#include "libs/policy/Paths.h"
#include "libs/policy/Secrets.h"
#include "libs/policy/Text.h"
#include "libs/policy/programs/Options.h"
#include "libs/policy/programs/Programs.h"

namespace cr::policy {
namespace {

void judgeDeletedTrees(const QString &code, Walk &walk)
{
    static const QRegularExpression call(
        R"((?:rmtree|rmSync|rmdirSync|fs\.rm(?=\()|rm_rf|remove_tree|rimraf)(?:\(\s*r?['"]([^'"]+)['"]\s*[,)])?)");
    for (const QRegularExpressionMatch &match : call.globalMatch(code)) {
        if (match.hasCaptured(1))
            deletes({{.text = match.captured(1)}}, true, walk);
        else
            walk.destroys(Level::Ask, "Runs code that deletes folders.");
    }
}

/// Code that reads a secret is taken to print it.
void followSecretsInCode(const QString &code, Walk &walk)
{
    static const QRegularExpression environment(
        R"((?:print|log|dumps|stringify|dict|puts)\(\s*(?:os\.environ|process\.env|ENV)\s*[,)]|)"
        R"(^\S* process\.env$|os\.environ\.items\(|::GetEnvironmentVariables\()");
    static const QRegularExpression variable(
        R"((?:(?:print|log)\(\s*(?:os\.environ|os\.getenv|process\.env)(?:\.get)?|^\[[\w.]+\]::GetEnvironmentVariable)\W{1,2}(\w+)(?![\w.]))");
    static const QRegularExpression file(
        R"((?:open|Path|readFileSync|ReadAll\w+|expanduser)\(\s*r?['"]([^'"]+)['"](?!\s*,\s*['"][wa]))");
    if (code.contains(environment))
        walk.prints({secret::environment});
    for (const QRegularExpressionMatch &match : variable.globalMatch(code)) {
        if (isSecretName(match.captured(1)))
            walk.prints({secret::variable});
    }
    for (const QRegularExpressionMatch &match : file.globalMatch(code)) {
        if (isSecretFile({.text = match.captured(1)}, walk.place()))
            walk.prints({secret::file});
    }
}

void judgeForeignCode(const QString &code, Walk &walk)
{
    judgeDeletedTrees(code, walk);
    followSecretsInCode(code, walk);
    if (containsOneOf(code, u"system( os.system subprocess child_process popen shell_exec") ||
        code.contains("system \"") || code.contains("system '") ||
        (code.contains("exec(") && !code.contains(".exec(")))
        walk.doubt("Runs code that starts other programs.");
    else if (containsOneOf(code, u"drop .execute( .query( deleteMany( delete_many(") &&
             !dangerInQuery(code).isEmpty())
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
    if (method.startsWith("readall") || method.startsWith("getenvironmentvariable"))
        followSecretsInCode(walk.source(), walk);
    if (method == "setenvironmentvariable" && matchesOneOf(walk.source(), u"*,*,*user* *,*,*machine*")) {
        walk.destroys(Level::Ask, "Changes an environment variable for good.");
    } else if (method.startsWith("download")) {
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
