#include "services/access/network/Certificate.h"

#include "base/Clock.h"
#include "base/TextFile.h"
#include "libs/crypto/CertificateKey.h"

#include <QCryptographicHash>
#include <QSslKey>
#include <QSslSocket>

#include <algorithm>

namespace cr {
namespace {

/// A file watcher would miss a renewal that points a link elsewhere.
constexpr std::chrono::seconds lookAtFilesEvery{3};
constexpr int warnDaysAhead = 2;

Error unusable(const QString &sentence)
{
    return {"bad_setting", sentence};
}

Result<QByteArray> readPem(const QString &path, const QString &settingName)
{
    if (path.isEmpty())
        return unusable(Certificate::tr("Set %1 too.").arg(settingName));
    const auto text = readTextFile(path);
    return text ? Result<QByteArray>(text->toLatin1()) : unusable(settingName + ": " + text.error().message);
}

Result<QSslConfiguration> configurationFrom(const QByteArray &chainPem, const QByteArray &keyPem)
{
    const QList<QSslCertificate> chain = QSslCertificate::fromData(chainPem);
    if (chain.isEmpty() || chain.first().isNull())
        return unusable(Certificate::tr(
            "HTTPS_CERT holds no certificate. It needs the PEM form, which starts with BEGIN CERTIFICATE."));
    if (keyPem.contains("ENCRYPTED"))
        return unusable(
            Certificate::tr("HTTPS_KEY has a passphrase. Save it without one, with: openssl pkey"));
    QSslKey key(keyPem, QSsl::Rsa);
    if (key.isNull())
        key = QSslKey(keyPem, QSsl::Ec);
    if (key.isNull())
        return unusable(
            Certificate::tr("HTTPS_KEY holds no private key. It needs an RSA or EC key in PEM form."));
    if (!crypto::isKeyOfCertificate(keyPem, chain.first().toDer()))
        return unusable(Certificate::tr("HTTPS_KEY is not the key of the first certificate in HTTPS_CERT. "
                                        "Name the two files that belong together."));

    QSslConfiguration configuration = QSslConfiguration::defaultConfiguration();
    configuration.setLocalCertificateChain(chain);
    configuration.setPrivateKey(key);
    configuration.setPeerVerifyMode(QSslSocket::VerifyNone);
    configuration.setProtocol(QSsl::TlsV1_2OrLater);
    return configuration;
}

} // namespace

Certificate::Certificate(const SettingsStore &settings) : m_settings(settings.current())
{
    m_look.setSingleShot(true);
    connect(&m_look, &QTimer::timeout, this, &Certificate::look);
    connect(&settings, &SettingsStore::changed, this, &Certificate::look);
    look();
}

bool Certificate::isWanted() const
{
    return !m_settings.httpsCertificatePath.isEmpty() || !m_settings.httpsKeyPath.isEmpty();
}

QStringList Certificate::hosts() const
{
    if (!m_configuration)
        return {};
    const auto names = m_configuration->localCertificate().subjectAlternativeNames();
    QStringList hosts;
    for (const auto kind : {QSsl::DnsEntry, QSsl::IpAddressEntry}) {
        QStringList ofKind = names.values(kind);
        std::reverse(ofKind.begin(), ofKind.end()); // Qt gives the last first.
        hosts += ofKind;
    }
    hosts.removeIf([](const QString &host) { return host.contains(u'*'); });
    // A phone cannot use these, which tools such as mkcert add for the developer.
    std::stable_partition(hosts.begin(), hosts.end(), [](const QString &host) {
        return host != "localhost" && !QHostAddress(host).isLoopback();
    });
    return hosts;
}

Check Certificate::check() const
{
    using enum Check::State;
    const QString name = "certificate";
    if (!isWanted())
        return {name, Degraded, {}, tr("Name the certificate's file and the key's.")};
    if (!m_configuration)
        return {.name = name,
                .state = Unavailable,
                .reason = tr("The certificate cannot be used."),
                .fix = m_problem};
    const QDateTime end = m_configuration->localCertificate().expiryDate();
    const QString day = end.toLocalTime().toString("yyyy-MM-dd");
    const QString renew =
        m_problem.isEmpty() ? tr("Renew it. The new files are taken up without a restart.") : m_problem;
    if (end < systemTime())
        return {.name = name,
                .state = Unavailable,
                .reason = tr("The certificate ended on %1.").arg(day),
                .fix = renew,
                .isUrgent = true};
    if (!m_problem.isEmpty())
        return {name, Degraded,
                tr("The certificate's files have changed and cannot be used, so the old one is served."),
                m_problem};
    if (end < systemTime().addDays(warnDaysAhead))
        return {name, Degraded, tr("The certificate ends on %1.").arg(day), renew};
    if (hosts().isEmpty() && m_settings.publicUrl.isEmpty())
        return {name, Degraded, tr("The certificate names no single host."),
                tr("Set PUBLIC_URL to the address that phones should open.")};
    return {name, Works, tr("Good until %1.").arg(day)};
}

void Certificate::look()
{
    if (!isWanted()) {
        m_digest.clear();
        if (std::exchange(m_configuration, std::nullopt))
            emit changed();
        return;
    }
    m_look.start(lookAtFilesEvery);
    const auto chain = readPem(m_settings.httpsCertificatePath, "HTTPS_CERT");
    const auto key = readPem(m_settings.httpsKeyPath, "HTTPS_KEY");
    const std::optional<Error> unread =
        chain && key ? std::nullopt : std::optional(chain ? key.error() : chain.error());
    const QByteArray digest = QCryptographicHash::hash(unread ? unread->message.toUtf8() : *chain + *key,
                                                       QCryptographicHash::Sha256);
    if (std::exchange(m_digest, digest) == digest)
        return;
    const auto read = unread ? Result<QSslConfiguration>(*unread) : configurationFrom(*chain, *key);
    m_problem = read ? QString() : read.error().message;
    if (read)
        m_configuration = *read;
    emit changed();
}

} // namespace cr
