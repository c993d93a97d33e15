// Which calls print a secret. The walk follows it from there, through pipes and substitutions.
#include "libs/policy/Paths.h"
#include "libs/policy/Secrets.h"
#include "libs/policy/Text.h"
#include "libs/policy/programs/Options.h"
#include "libs/policy/programs/Programs.h"

namespace cr::policy {
namespace {

/// They print their files, or else their input, in some form.
constexpr QStringView printers =
    u"cat tac nl head tail less more bat type sort uniq cut tr rev paste column fold diff sdiff comm strings "
    u"od "
    u"xxd hexdump base64 base32 gzip zcat iconv get-content gc import-csv format-hex fc";
/// The same, after a pattern or a script.
constexpr QStringView searchers = u"grep egrep fgrep rg ag findstr select-string sls sed awk gawk jq yq";
constexpr QStringView formatters =
    u"tee tee-object select select-object sort-object where where-object ? ft fl format-table format-list "
    u"out-string out-host convertto-json convertto-csv convertfrom-json convertfrom-stringdata";
constexpr QStringView echoers = u"echo printf write-output write-host write % foreach foreach-object";

constexpr Usage secretStores[] = {
    {u"gh glab", u"auth", u"token --show-token -t", u"login"},
    {u"git git-credential-*", u"credential credential-*", u"fill get"},
    {u"aws", u"*get-secret-value --with-decryption export-credentials get-session-token assume-role* "
             u"get-login-password get-authorization-token get-token decrypt"},
    {u"aws", u"get", u"*secret* *token"},
    {u"gcloud", u"print-access-token print-identity-token"},
    {u"gcloud", u"secrets", u"access"},
    {u"az", u"get-access-token show-connection-string list-keys list-publishing-*"},
    {u"az", u"secret", u"show download"},
    {u"az", u"keys credential appsettings", u"list show"},
    {u"kubectl oc k", u"secret secrets secret/* secrets/*", u"-o* --output --template",
     u"create name wide *=name"},
    {u"kubectl oc k", u"view", u"--raw --flatten"},
    {u"docker podman", u"inspect", u"*.env*"},
    {u"openssl", u"rsa ec pkey pkcs12", u"-in", u"-out -pubout -pubin -modulus -check -nokeys"},
    {u"vault", u"read get"},
    {u"op bw", u"read get export"},
    {u"pass gopass secret-tool keyring", u"show lookup get"},
    {u"security", u"find-*-password", u"-w -g -*w"},
    {u"security", u"dump-keychain"},
    {u"gpg gpg2", u"--export-secret-*"},
    {u"sops ansible-vault", u"-d --decrypt view", {}, u"-i --in-place"},
    {u"heroku", u"config config:get auth:token pg:credentials:url"},
    {u"doppler infisical", u"secrets", {}, u"set delete upload --only-names"},
    {u"railway netlify", u"variables env:list env:get", {}, u"set --set"},
    {u"fly flyctl", u"auth", u"token"},
    {u"terraform tofu", u"output", u"-json *password* *secret* *token* *_key"},
    {u"terraform tofu", u"state", u"pull"},
    {u"pulumi", u"--show-secrets"},
    {u"npm pnpm yarn", u"get", u"*_auth*"},
    {u"rails", u"credentials:show"},
    {u"dotnet", u"user-secrets", u"list"},
    {u"netsh", u"key=clear"},
    {u"reg", u"save", u"*sam *security"},
    {u"get-secret get-azkeyvaultsecret get-azaccesstoken get-secsecretvalue get-storedcredential"},
};

/// `name` may have wildcards. An empty one means all.
QString secretInVariables(const QString &name)
{
    if (isSecretName(QString(name).remove(u'*')))
        return secret::variable;
    const bool isOpen = name.isEmpty() || (name.contains(u'*') && !picksPlainNames(name));
    return isOpen ? QString(secret::environment) : QString();
}

QString secretInEnvironment(const Call &call, Shell shell)
{
    const QStringList names = textsOf(withoutOptions(call.arguments));
    if (call.program == "printenv" && !names.isEmpty())
        return std::ranges::any_of(names, isSecretName) ? QString(secret::variable) : QString();
    if (isOneOf(call.program, u"env printenv export declare typeset") && names.isEmpty())
        return secret::environment;
    if (call.program == "set" && call.arguments.isEmpty())
        return secret::environment;
    // cmd lists the variables whose names start so.
    if (call.program == "set" && shell == Shell::Cmd && call.arguments.size() == 1 && isName(names.value(0)))
        return secretInVariables(names[0] + u'*');
    if (isOneOf(call.program, u"get-childitem gci ls dir get-item gi get-content gc") &&
        names.value(0).startsWith("env:", Qt::CaseInsensitive))
        return secretInVariables(names[0].mid(4).remove(u'\\').remove(u'/'));
    return {};
}

struct Search {
    QString pattern;
    Values files;
};

Search searchOf(const Call &call)
{
    std::optional<Value> pattern;
    Values files;
    if (isOneOf(call.program, u"select-string sls findstr")) {
        pattern = parameterValue(call.arguments, u"pattern", 4);
        files = withoutOptions(call.arguments);
        files.removeIf([&](const Value &each) {
            return matchesOneOf(each.text, u"/? /?:*") || (pattern && each.text == pattern->text);
        });
    } else {
        const Options options(call.arguments,
                              u"-e -A -B -C -m -g --regexp --glob --include --exclude --exclude-dir");
        pattern = options.valueOf(u"-e --regexp");
        files = options.operands();
    }
    if (!pattern && !files.isEmpty())
        pattern = files.takeFirst();
    return {pattern.value_or(Value()).text, files};
}

/// Whether it prints no more than names, counts, or the values of variables that hold no secret.
bool leavesOutValues(const Call &call)
{
    const Options options(call.arguments, u"-d -e -F");
    const QString line = joined(call.arguments).text;
    if (isOneOf(call.program, u"grep egrep fgrep rg ag")) {
        const QString pattern = searchOf(call).pattern;
        return options.hasExactly(u"-c -q -l -L --count --quiet --files-with-matches --files") ||
               (options.hasExactly(u"-o") && !containsOneOf(pattern, u".* .+ \\S") &&
                pattern.startsWith(u'^')) ||
               (!options.hasExactly(u"-v") && picksPlainNames(pattern));
    }
    if (isOneOf(call.program, u"findstr select-string sls"))
        return hasParameter(call.arguments, u"quiet", 1) || picksPlainNames(searchOf(call).pattern);
    if (isOneOf(call.program, u"where where-object ?"))
        return picksPlainNames(line);
    if (isOneOf(call.program, u"select select-object"))
        return textsOf(withoutOptions(call.arguments)).join(u' ').toLower() == "name";
    if (call.program == "sed")
        return options.has(u"-i --in-place") || line.contains("=.*");
    if (call.program == "cut")
        return line.contains("-f1") || line.contains("-f 1");
    if (call.program == "diff")
        return options.has(u"-q --brief");
    return (call.program.endsWith("awk") && line.contains("print $1}")) ||
           (call.program == "jq" && options.operand(0).endsWith("keys"));
}

QString secretInFiles(const Values &files, const Place &place)
{
    for (const Value &file : files) {
        if (matchesOneOf(file.text, u"/proc/*/environ"))
            return secret::environment;
        if (!file.secret.isEmpty())
            return file.secret;
        if (isSecretFile(file, place))
            return secret::file;
    }
    return {};
}

Values filesPrintedBy(const Call &call)
{
    if (isOneOf(call.program, searchers))
        return searchOf(call).files;
    if (isOneOf(call.program, printers))
        return withoutOptions(call.arguments);
    // `git show HEAD:.env`
    if (call.program == "git" && isOneOf(call.arguments.value(0).text, u"show diff blame") &&
        !textsOf(call.arguments).contains("--stat"))
        return {tailOf(call.arguments.last(), call.arguments.last().text.indexOf(u':') + 1)};
    return {};
}

} // namespace

void followSecrets(const Call &call, Walk &walk)
{
    const Place &place = walk.place();
    walk.prints({secretInEnvironment(call, place.shell)});
    for (const ToolCall &tool : toolCallsOf(call)) {
        if (std::ranges::any_of(secretStores, [&](const Usage &usage) { return usage.fits(tool); }))
            walk.prints({secret::stored});
    }
    if (isOneOf(call.program, echoers)) {
        for (const Value &argument : call.arguments)
            walk.prints({argument.secret});
    }
    const QString inFiles = secretInFiles(filesPrintedBy(call), place);
    const bool passesInputOn = isOneOf(call.program, printers) || isOneOf(call.program, searchers) ||
                               isOneOf(call.program, formatters) || isOneOf(call.program, echoers) ||
                               (call.program == "xargs" && call.arguments.isEmpty());
    const Secret shown = !inFiles.isEmpty() ? Secret{inFiles} : passesInputOn ? call.input.secret : Secret();
    if (!shown.what.isEmpty() && !leavesOutValues(call))
        walk.prints(shown);
}

} // namespace cr::policy
