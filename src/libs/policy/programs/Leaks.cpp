// Calls that take a secret to another computer, or to a place where nothing marks it as one.
#include "libs/policy/Disposable.h"
#include "libs/policy/Paths.h"
#include "libs/policy/Secrets.h"
#include "libs/policy/Text.h"
#include "libs/policy/programs/Options.h"
#include "libs/policy/programs/Programs.h"

namespace cr::policy {
namespace {

constexpr QStringView webClients = u"curl wget http https xh iwr irm invoke-webrequest invoke-restmethod";
constexpr QStringView rawSenders =
    u"nc ncat netcat socat telnet mail mailx mutt sendmail send-mailmessage dig nslookup";

void sends(const QString &what, Walk &walk)
{
    if (!what.isEmpty())
        walk.report(Level::Ask, QString("Sends %1 to another computer.").arg(what));
}

/// A whole home holds some too.
QString secretAmong(const Values &files, const Place &place)
{
    for (const Value &file : files) {
        if (isSecretFile(file, place))
            return secret::file;
        if (file.isKnown && isWithin(place.home, place.meantPathOf(file)))
            return "a home folder";
    }
    return {};
}

/// Signing in with a key is what it is for.
bool signsIn(const QString &option, const Value &value)
{
    return matchesOneOf(option, u"-u --user --password --oauth2-bearer -a --auth -token -credential") ||
           matchesOneOf(value.text, u"authorization:* --user=* --password=*") ||
           (matchesOneOf(option + value.text.left(8), u"-h* --header*") &&
            (containsOneOf(value.text, u"auth token key cookie") || value.secret == secret::variable));
}

void judgeWebRequest(const Call &call, Walk &walk)
{
    const bool isLocal = containsOneOf(joined(call.arguments).text, u"localhost 127.0.0.1");
    QString option;
    for (const Value &argument : call.arguments) {
        const QString &text = argument.text;
        if (!signsIn(option, argument))
            sends(argument.secret, walk);
        Value file;
        if (matchesOneOf(option, u"-t --upload-file --post-file --body-file -infile"))
            file = argument;
        else if (matchesOneOf(text, u"--upload-file=* --post-file=* --body-file=*"))
            file = tailOf(argument, text.indexOf(u'=') + 1);
        else if (text.contains(u'@') && !text.contains("://"))
            file.text = text.section(u'@', 1).section(u';', 0, 0);
        if (isSecretFile(file, walk.place()))
            sends(secret::file, walk);
        else if (!isLocal && (isDatabaseFile(file.text) || file.text.endsWith(".sql")))
            sends("a database", walk);
        else if (!isLocal && file.text == "-" && text == "-")
            sends("another command's output", walk);
        option = text;
    }
}

Values filesUploadedBy(const Call &call)
{
    const Values operands =
        Options(call.arguments, u"-i -e -F -o -P --exclude --exclude-from --env-file").operands();
    const QString verbs = joined(operands.mid(0, 2)).text;
    if (matchesOneOf(verbs, u"gist?create release?upload release?create") && call.program == "gh")
        return operands.mid(2);
    const bool copies = isOneOf(call.program, u"scp pscp rsync rclone azcopy") ||
                        (isOneOf(call.program, u"aws gsutil gcloud") &&
                         containsOneOf(joined(operands.mid(0, 3)).text, u"cp sync"));
    // A drive has one letter before its colon.
    const auto remote = std::find_if(operands.crbegin(), operands.crend(),
                                     [](const Value &each) { return each.text.indexOf(u':') > 1; });
    if (copies && remote != operands.crend())
        return {operands.begin(), remote.base() - 1};
    return isOneOf(call.program, rawSenders) ? withoutOptions(call.arguments) : Values();
}

void judgeCopy(const Call &call, Walk &walk)
{
    Values files = withoutOptions(call.arguments);
    files.removeIf([](const Value &each) { return matchesOneOf(each.text, u"/?"); });
    if (files.size() < 2)
        return;
    const Place &place = walk.place();
    const Value destination = files.takeLast();
    const std::optional<QString> to = place.inWorkspace(place.meantPathOf(destination));
    const bool isServed = to && matchesOneOf(*to, u"*public* *static* *www* dist* docs*");
    for (const Value &file : files) {
        const bool staysInside = to && !isServed && place.inWorkspace(place.meantPathOf(file));
        if (!staysInside && isSecretFile(file, place))
            walk.storesSecret(secret::file, destination);
    }
}

void judgeArchive(const Call &call, Walk &walk)
{
    const Values files = Options(call.arguments, u"-x --exclude").operands();
    const bool packs =
        call.program != "tar" || matchesOneOf(call.arguments.value(0).text, u"c* -c* -?c* --create");
    // zip's -x takes all the words that follow.
    const qsizetype count = call.program == "zip" ? textsOf(call.arguments).indexOf("-x") : -1;
    const Values packed = count < 0 ? files : withoutOptions(call.arguments.mid(0, count));
    if (const QString what = secretAmong(packed, walk.place()); packs && !what.isEmpty())
        walk.report(Level::Ask, QString("Packs %1 into an archive.").arg(what));
}

void judgeFileServer(const Call &call, Walk &walk)
{
    const Options options(call.arguments, u"-m -d -t -p -l -b -S --directory --port --bind");
    const bool takesOperand = isOneOf(call.program, u"serve http-server live-server");
    if (!takesOperand && !textsOf(call.arguments).contains("http.server") &&
        !(call.program == "php" && options.hasExactly(u"-S")))
        return;
    const Value here{.text = "."};
    const Value folder = takesOperand ? options.operands().value(0, here)
                                      : options.valueOf(u"-d -t --directory").value_or(here);
    if (const QString what = secretAmong({folder}, walk.place()); !what.isEmpty())
        walk.report(Level::Ask, QString("Serves %1 to the network.").arg(what));
}

} // namespace

void judgeLeaks(const Call &call, Walk &walk)
{
    const bool isWebClient = isOneOf(call.program, webClients);
    const bool isRawSender = isOneOf(call.program, rawSenders);
    const QString verb = call.arguments.value(0).text;
    if (isWebClient || isRawSender || call.program == "ssh" || (call.program == "gh" && verb == "gist"))
        sends(call.input.secret.what, walk);
    if (isWebClient)
        judgeWebRequest(call, walk);
    if (isRawSender || (call.program == "gh" && isOneOf(verb, u"issue pr gist"))) {
        for (const Value &argument : call.arguments)
            sends(argument.secret, walk);
    }
    sends(secretAmong(filesUploadedBy(call), walk.place()), walk);
    if (isOneOf(call.program, u"cp copy xcopy copy-item cpi"))
        judgeCopy(call, walk);
    if (isOneOf(call.program, u"tar zip 7z compress-archive"))
        judgeArchive(call, walk);
    if (isOneOf(call.program, u"pbcopy clip xclip xsel wl-copy set-clipboard") &&
        !call.input.secret.what.isEmpty())
        walk.report(Level::Ask, QString("Puts %1 on the clipboard.").arg(call.input.secret.what));
    if (call.program == "git" && verb == "add" &&
        secretAmong(call.arguments.mid(1), walk.place()) == secret::file)
        walk.report(Level::Ask, "Adds a secret file to the repository.");
    judgeFileServer(call, walk);
}

} // namespace cr::policy
