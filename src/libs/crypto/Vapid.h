#pragma once

#include "libs/crypto/P256Key.h"

#include <QDateTime>
#include <QHash>
#include <QUrl>

namespace cr::crypto {

/// Who we are to push services: RFC 8292. Every subscription is tied to the key.
class Vapid
{
public:
    /// A new key, as text to be stored. Empty on failure.
    static QString newSecret();
    static std::optional<Vapid> from(const QString &secret);

    /// In base64url.
    QString publicKey() const;
    /// The `Authorization` header for a push to this endpoint. It is good for at least six hours.
    QByteArray authorization(const QUrl &endpoint, const QDateTime &now);

private:
    struct Token {
        QByteArray text;
        QDateTime madeAt;
    };

    explicit Vapid(P256Key key) : m_key(std::move(key)) {}

    P256Key m_key;
    QHash<QString, Token> m_tokens; ///< By origin. Apple asks for at most one new one an hour.
};

} // namespace cr::crypto
