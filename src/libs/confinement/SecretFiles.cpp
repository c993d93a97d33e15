#include "libs/confinement/SecretFiles.h"

#include <QRegularExpression>

namespace cr::confinement {

bool isSecretPath(const QString &relative)
{
    static const QString folders =
        R"(\.(ssh|aws|azure|gnupg|kube|secrets?)|\.config/(gcloud|gh)|run/secrets)";
    static const QString settings =
        R"(\.env(rc)?([._-](?!([^/]*[._-])?(example|sample|template|dist)$)[^/]*)?|\.dev\.vars(\.\w+)?|)"
        R"(\.?mcp\.json|\.docker/config\.json|local\.settings\.json|([^/]*[._-])?kubeconfig(\.(ya?ml|json))?)";
    static const QString logins =
        R"(\.(npmrc|pypirc|pgpass|htpasswd|git-credentials|vault-token|vault[_-]pass\w*|s3cfg|boto|my\.cnf|)"
        R"(dockercfg|terraformrc)|[._]netrc|pgpass\.conf|id_(rsa|dsa|ecdsa|ed25519)([_-][\w-]+)?|credentials$|)"
        R"(\.?([^/]*[._-])?(credentials|secrets?)(\.\w+)?\.(json|ya?ml|toml|ini|txt|xml|properties)|)"
        R"(\.?((access|refresh|auth|api)[_-])?token\.(json|txt|pickle)|auth\.json|)"
        R"((client_secret|service[_-]?account|[^/]*firebase-adminsdk)[^/]*\.json)";
    static const QString ofPrograms =
        R"(etc/g?shadow|\.(bash|zsh|psql|mysql)_history|ConsoleHost_history\.txt|rclone\.conf|\.m2/settings\.xml|)"
        R"(wp-config\.php|Login Data|logins\.json|key4\.db|ssh_host_\w+_key)";
    static const QString endings =
        R"([^/]+\.(env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|keychain-db|ovpn|publishsettings|)"
        R"(tfvars(\.json)?|tfstate(\.\d+)?))";
    static const QString copy = R"((\.(bak|backup|old|orig|save|swp)|~)?)";
    static const QRegularExpression secret("(^|/)((" + folders + u'|' + settings + u'|' + logins + u'|' +
                                               ofPrograms + u')' + copy + "(/|$)|" + endings + copy + "$)",
                                           QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression example(R"(\.(example|sample|template|schema)\.\w+$)",
                                            QRegularExpression::CaseInsensitiveOption);
    return relative.contains(secret) && !relative.contains(example);
}

SecretFiles::SecretFiles(const QString &root)
    : m_top(repositoryAround(root)), m_namesToRoot(root.mid(m_top.size()).split(u'/', Qt::SkipEmptyParts))
{
}

bool SecretFiles::contains(const QString &relative, bool isFolder)
{
    // The slash tells a folder of source code named "credentials" from such a file.
    if (isSecretPath(isFolder ? relative + u'/' : relative))
        return true;
    if (relative.isEmpty() || relative == u'.')
        return false;
    const QStringList names = m_namesToRoot + relative.split(u'/');
    const KnownFolder parent = folderAt(names.first(names.size() - 1));
    return parent.isIgnored || parent.rules.ignores(names, isFolder);
}

SecretFiles::KnownFolder SecretFiles::folderAt(const QStringList &names)
{
    if (const auto known = m_folders.constFind(names); known != m_folders.cend())
        return *known;
    KnownFolder folder = names.isEmpty() ? KnownFolder() : folderAt(names.first(names.size() - 1));
    folder.isIgnored =
        folder.isIgnored || (names.size() > m_namesToRoot.size() && folder.rules.ignores(names, true));
    folder.rules.addFile((QStringList{m_top} + names).join(u'/') + "/.cursorignore", names.size());
    m_folders.insert(names, folder);
    return folder;
}

} // namespace cr::confinement
