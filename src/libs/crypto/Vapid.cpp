#include "libs/crypto/Vapid.h"

#include "base/Random.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace cr::crypto {
namespace {

constexpr qint64 lifetimeSeconds = qint64(12) * 60 * 60;
/// A contact is required, and Apple refuses a local one. The user's own is none of a push service's business.
constexpr char contact[] = "mailto:cursor-remote@example.org";

QByteArray tokenPart(const QJsonObject &json)
{
    return toBase64Url(QJsonDocument(json).toJson(QJsonDocument::Compact)).toLatin1();
}

} // namespace

QString Vapid::newSecret()
{
    const auto key = P256Key::generate();
    return key ? toBase64Url(key->point()) + u'.' + toBase64Url(key->scalar()) : QString();
}

std::optional<Vapid> Vapid::from(const QString &secret)
{
    const QByteArray scalar = fromBase64Url(secret.section(u'.', 1));
    const auto key = P256Key::from(fromBase64Url(secret.section(u'.', 0, 0)), scalar);
    return key && !scalar.isEmpty() ? std::optional(Vapid(*key)) : std::nullopt;
}

QString Vapid::publicKey() const
{
    return toBase64Url(m_key.point());
}

QByteArray Vapid::authorization(const QUrl &endpoint, const QDateTime &now)
{
    QUrl origin = endpoint.adjusted(QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment);
    if (origin.port() == 443)
        origin.setPort(-1);
    const QString audience = origin.toString(QUrl::FullyEncoded);
    Token &token = m_tokens[audience];
    if (token.text.isEmpty() || now < token.madeAt || token.madeAt.secsTo(now) > lifetimeSeconds / 2) {
        const QByteArray claims = tokenPart({{"typ", "JWT"}, {"alg", "ES256"}}) + '.' +
                                  tokenPart({{"aud", audience},
                                             {"exp", now.toSecsSinceEpoch() + lifetimeSeconds},
                                             {"sub", QString(contact)}});
        token = {claims + '.' + toBase64Url(m_key.sign(claims)).toLatin1(), now};
    }
    return "vapid t=" + token.text + ", k=" + publicKey().toLatin1();
}

} // namespace cr::crypto
