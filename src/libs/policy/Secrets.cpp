#include "libs/policy/Secrets.h"

#include "libs/confinement/Confinement.h"
#include "libs/policy/Paths.h"

namespace cr::policy {
namespace {

/// These lie beside secrets, or share their extension, and agents read them every day.
bool isPublic(const QString &path)
{
    return matchesOneOf(lastSegment(path),
                        u"*.pub known_hosts* authorized_keys *cert.pem *chain.pem ca.pem *public*.pem") ||
           matchesOneOf(path, u"*/.ssh/config */.aws/config");
}

bool holdsSecrets(const QString &path, const Place &place)
{
    QString name = place.inWorkspace(path).value_or(path);
    // `.env*` names `.env` too.
    if (name.endsWith(u'*'))
        name.chop(1);
    return confinement::isSecretPath(name) && !isPublic(path);
}

} // namespace

bool isSecretFile(const Value &file, const Place &place)
{
    return holdsSecrets(place.meantPathOf(file), place) ||
           (file.source.contains(u'\\') && holdsSecrets(place.pathOf(file.text), place));
}

bool isSecretName(const QString &name)
{
    if (matchesOneOf(name, u"*_file *_path *_dir *_id *_name *_ttl *public* *tokens* *tokenizer*"))
        return false;
    return matchesOneOf(name,
                        u"*secret* *password* *passwd* *passphrase* *token* *credential* *apikey* key *_key "
                        u"*_key_* *_pass *_pwd *_pat *_dsn *database_ur? db_ur? mongo*_ur? postgres*_ur? "
                        u"redis_ur? *connection*string* *webhook_url");
}

bool picksPlainNames(const QString &pattern)
{
    static const QRegularExpression word(R"((?<![\w.-])[A-Za-z]\w*)");
    bool hasName = false;
    for (const QRegularExpressionMatch &match : word.globalMatch(pattern)) {
        const QString name = match.captured();
        if (name.toLower() == "name")
            continue;
        hasName = true;
        if (isSecretName(name) ||
            !matchesOneOf(name,
                          u"*path* *proxy* *home* *port *host* *_env *_dir *version* *public* *region* "
                          u"*profile* node* npm* nvm* py* pip* conda* virtual* java* jdk* go* cargo* rust* "
                          u"ruby* dotnet* android* cuda* cmake* qt* xdg* wsl* lang* lc_* term* shell editor "
                          u"display wayland* user* debug* log* ci tz temp tmp* vite_ ssh* docker*"))
            return false;
    }
    return hasName;
}

} // namespace cr::policy
