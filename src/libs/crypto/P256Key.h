#pragma once

#include <QByteArray>

#include <memory>
#include <optional>

struct evp_pkey_st;

namespace cr::crypto {

/// A key on the curve P-256: a pair, or only its public half.
class P256Key
{
public:
    static std::optional<P256Key> generate();
    /// Nothing unless `point` is an uncompressed point on the curve, and `scalar`, if given, is its private
    /// half.
    static std::optional<P256Key> from(const QByteArray &point, const QByteArray &scalar = {});

    /// 65 bytes.
    QByteArray point() const;
    /// 32 bytes.
    QByteArray scalar() const;

    // These two are empty on failure.
    /// The secret that ECDH gives.
    QByteArray agreeWith(const P256Key &other) const;
    /// ES256: r and s, of 32 bytes each.
    QByteArray sign(const QByteArray &message) const;

private:
    explicit P256Key(evp_pkey_st *key);

    std::shared_ptr<evp_pkey_st> m_key;
};

} // namespace cr::crypto
