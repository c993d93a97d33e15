#include "base/Masking.h"

#include <QRegularExpression>

#include <algorithm>

namespace cr {
namespace {

/// Each use of `<value>` becomes a quoted or a bare word, captured as "value" without its quotes.
/// U+27E8 ends a bare one, since it starts a tab or a carriage return that has been spelled out.
QRegularExpression patternWithValue(QString pattern)
{
    return QRegularExpression(pattern.replace(
        "<value>",
        R"re((?|(?<quote>\\?")(?<value>[^"\n]{1,500}?)\\?"|(?<quote>')(?<value>[^'\n]{1,500}+)'|)re"
        R"re((?<quote>)(?<value>[^\s"'`;&|<>(),\\\x{27E8}]{1,4000}+)))re"));
}

/// A variable, a placeholder, a file's path or a flag gives nothing away, and says more than a mask would.
bool standsForSomethingElse(const QString &value)
{
    static const QRegularExpression other(
        R"(\A(\$[{(]|\$(env:)?[A-Za-z_]\w*\z|\$\d?\z|%\w+%|%s\z|[{<\[=]|--|(~|\.\.?)[/\\]|[A-Za-z]:\\|)"
        R"(/(run|etc|home|var|tmp|dev)/|(?i:true|false|null|none|nil|undefined|yes|no|on|off|[01]|\*+|x+|\.+)\z))");
    // A value that starts with a space is what lies between two quoted words.
    static const QRegularExpression runsSomething(R"(\A\s|\$[({]|`|\s.*[;&|<>]|[;&|<>].*\s)");
    return value.contains(other) || value.contains(runsSomething);
}

bool looksRandom(const QString &value, qsizetype minLength)
{
    static const QRegularExpression mixed(R"(\A(?=.*\d)(?=.*[A-Za-z])\S+\z)");
    return value.size() >= minLength && value.contains(mixed);
}

/// Source code assigns to such names too: `password = user.password`, `token: string`, `SORT_KEY=name`.
bool isSecretAssignment(const QRegularExpressionMatch &match, const QString &text)
{
    static const QRegularExpression expression(R"(\A[A-Za-z_$][\w$]*([.?!\[][^@]*)?\z)");
    static const QRegularExpression echoesTheName("pass|pwd|secret|token|key|cred",
                                                  QRegularExpression::CaseInsensitiveOption);
    const QString name = match.captured("name");
    const QString value = match.captured("value");
    const bool isQuoted = match.capturedLength(u"quote") > 0;
    const bool isTight = match.captured("separator") == u'=';
    const QChar next = match.capturedEnd() < text.size() ? text[match.capturedEnd()] : QChar();
    const bool isPassword = match.capturedLength(u"password") > 0;

    if (match.capturedLength(u"weak") > 0)
        return looksRandom(value, 16) && (isQuoted || (isTight && next != u'('));
    if (isTight && name == name.toUpper())
        return isQuoted || next != u'(';
    if (isQuoted)
        return isPassword ? !value.contains(u' ') && value.compare("password", Qt::CaseInsensitive) != 0
                          : looksRandom(value, 8) || (value.size() >= 20 && !value.contains(u' '));
    if (value.contains(expression) &&
        (QStringView(u"(),").contains(next) || value.contains(u'.') || value.contains(u'[') ||
         (value.contains(echoesTheName) && !looksRandom(value, 8)) || (next == u';' && !isTight)))
        return false;
    return looksRandom(value, 6) || (isPassword && isTight);
}

void findAssignments(const QString &text, QList<SecretSpan> &spans)
{
    static const QRegularExpression assignment = patternWithValue(
        R"((?i)(?<name>(?<password>passw(?:or)?d|passphrase|(?<=[_;])pwd|(?<=_)pass)|secret|token|)"
        R"((?:api|access|account|private|secret|encryption|master|signing)[_-]?key|(?<=_)auth|(?<weak>key|key_base|credentials?)))"
        R"((?:\\?["'])?(?<separator>[ \t]{0,40}+(?::=|=>|[:=])[ \t]{0,40}+)<value>)");
    for (qsizetype from = 0;;) {
        const auto match = assignment.match(text, from, QRegularExpression::NormalMatch,
                                            from > 0 ? QRegularExpression::DontCheckSubjectStringMatchOption
                                                     : QRegularExpression::NoMatchOption);
        if (!match.hasMatch())
            return;
        const bool isSecret =
            !standsForSomethingElse(match.captured("value")) && isSecretAssignment(match, text);
        if (isSecret)
            spans.append({match.capturedStart(u"value"), match.capturedEnd(u"value")});
        // A value that is no secret may hold another assignment. Looking into long ones takes quadratic time.
        const bool isSkipped = isSecret || match.capturedLength(u"value") > 100;
        from = isSkipped ? match.capturedEnd() : match.capturedEnd(u"separator");
    }
}

void findKnownForms(const QString &text, QList<SecretSpan> &spans)
{
    static const QList<QRegularExpression> forms{
        // Keys whose issuer gives them a prefix.
        QRegularExpression(
            R"((?<![\w-])(?<value>(?:sk-(?=[\w-]{0,60}\d)|[sr]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_|glpat-|)"
            R"(xox[abeprs]-|xapp-|AIza|ya29\.|pypi-Ag|tskey-|dop_v1_|shp(?:at|ss)_|SG\.[\w-]{16,40}\.)[\w-]{16,}+|)"
            R"((?:npm|hf|gsk|e2b)_[A-Za-z0-9]{30,}+|A[KS]IA[A-Z0-9]{16}\b|eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]{8,}+))"),
        // A Telegram bot's token, and addresses that are their own key.
        QRegularExpression(
            R"((?:\d{8}:(?=AA[\w-]{30})|hooks\.slack\.com/services/|discord\.com/api/webhooks/))"
            R"((?<value>[\w/-]{20,}+))"),
        QRegularExpression(R"(://[^\s:/@"'`]{0,200}+:(?<value>[^\s/"'`]{1,500})@)"),
        QRegularExpression(
            R"((?i)[?&](?:\w{0,20}(?:token|secret|password|api_?key)|sig|(?:x-amz-)?signature)=(?<value>[\w.%+/=~-]{4,}+))"),
        QRegularExpression(R"((?i)(?:authorization\\?["']?\s?[:=]\s?\\?["']?(?:bearer|basic|token|bot) |)"
                           R"(\bbearer (?=[\w.~+/=-]{20}|[\w.~+/=-]{0,19}\d)|(?:x-api-key|-token): |)"
                           R"(["'>] ?(?:set-)?cookie: [\w.-]{1,80}=)(?<value>[\w.~+/=%:-]{4,}+))"),
        patternWithValue(R"((?i)(?:\s--?(?:[a-z]{1,20}-){0,2}(?:password|passwd|passphrase|token|api-?key|)"
                         R"((?<=[a-z]-)secret|secret(?=[= ]["']?\w{0,15}\d)))"
                         R"((?<!--no-password|--with-token|--ask-password)[= ](?!-)|)"
                         R"(\b(?:identified by|password|ConvertTo-SecureString(?: -String)?) (?=['"])|)"
                         R"(\b(?:setx|config(?:ure)? set) \S{0,80}(?:password|secret|token|_key) )<value>)"),
        // Programs whose flag for a password is one letter.
        patternWithValue(R"(\b(?:(?:mysql|mariadb)\w{0,10}(?: [^\s;&|]++){0,12}? -p|)"
                         R"((?:sshpass|(?:docker|podman|az) login|mongosh)(?: [^\s;&|]++){0,12}? -p ?|)"
                         R"(redis-cli(?: [^\s;&|]++){0,12}? -a |sqlcmd(?: [^\s;&|]++){0,12}? -P ?|)"
                         R"(curl(?: [^\s;&|]++){0,20}? (?:-u ?|--user[ =])["']?[\w.@-]{0,100}:)<value>)"),
    };
    for (const QRegularExpression &form : forms) {
        for (const QRegularExpressionMatch &match : form.globalMatch(text)) {
            if (!standsForSomethingElse(match.captured("value")))
                spans.append({match.capturedStart(u"value"), match.capturedEnd(u"value")});
        }
    }
}

/// "body" is the key itself. It may be cut short, and its lines may have a diff's marks or a line's number.
const QRegularExpression &privateKeyPattern()
{
    static const QRegularExpression key(
        R"(-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?s:.{0,200}?))"
        R"((?<body>[A-Za-z0-9+/]{40}(?:[A-Za-z0-9+/=\\]++|\r?\n(?:\d++: )?+[-+ \t]*+(?=[A-Za-z0-9+/=]++(?:\s*+$|\r?\n)))*+))");
    return key;
}

/// The same for a key whose start was cut off, as in the end of a command's output.
const QRegularExpression &endOfPrivateKeyPattern()
{
    static const QRegularExpression end(
        R"((?<body>(?:[A-Za-z0-9+/=]++\r?\n)++)(*SKIP)-----END [A-Z ]{0,20}PRIVATE KEY)");
    return end;
}

} // namespace

QList<SecretSpan> findSecrets(const QString &text)
{
    // A regular expression matches nothing in a text that was cut between two surrogates.
    if (!text.isValidUtf16())
        return findSecrets(QString::fromUtf8(text.toUtf8()));

    QList<SecretSpan> found;
    findAssignments(text, found);
    findKnownForms(text, found);
    if (text.contains("PRIVATE KEY")) {
        for (const QRegularExpression &pattern : {privateKeyPattern(), endOfPrivateKeyPattern()}) {
            for (const QRegularExpressionMatch &key : pattern.globalMatch(text))
                found.append({key.capturedStart(u"body"), key.capturedEnd(u"body")});
        }
    }
    std::ranges::sort(found, {}, &SecretSpan::start);

    QList<SecretSpan> spans;
    qsizetype at = 0;
    for (const SecretSpan &secret : std::as_const(found)) {
        for (at = std::max(at, secret.start); at < secret.end; ++at) {
            if (QStringView(u"\r\n;&|<>()").contains(text[at]))
                continue;
            if (spans.isEmpty() || spans.last().end != at)
                spans.append({at, at});
            ++spans.last().end;
        }
    }
    return spans;
}

QString maskSecrets(const QString &text)
{
    QString masked;
    qsizetype done = 0;
    for (const SecretSpan &span : findSecrets(text)) {
        masked += text.sliced(done, span.start - done) + secretMask;
        done = span.end;
    }
    return done == 0 ? text : masked + text.sliced(done);
}

bool holdsPrivateKey(const QString &text)
{
    return text.contains(privateKeyPattern());
}

} // namespace cr
