#include "libs/crypto/P256Key.h"

#include "libs/crypto/OpenSsl.h"

#include <QScopeGuard>

#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/param_build.h>

namespace cr::crypto {
namespace {

constexpr int numberBytes = 32;
constexpr int pointBytes = 1 + 2 * numberBytes;
constexpr char curve[] = "P-256";

QByteArray bytesOf(const BIGNUM *number)
{
    QByteArray bytes(numberBytes, 0);
    return number && BN_bn2binpad(number, writable(bytes), numberBytes) == numberBytes ? bytes : QByteArray();
}

auto contextFor(EVP_PKEY *key)
{
    return owned(EVP_PKEY_CTX_new(key, nullptr), EVP_PKEY_CTX_free);
}

} // namespace

P256Key::P256Key(evp_pkey_st *key) : m_key(key, EVP_PKEY_free) {}

std::optional<P256Key> P256Key::generate()
{
    EVP_PKEY *key = EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", curve);
    return key ? std::optional(P256Key(key)) : std::nullopt;
}

std::optional<P256Key> P256Key::from(const QByteArray &point, const QByteArray &scalar)
{
    if (point.size() != pointBytes || point[0] != 4)
        return std::nullopt;
    const auto secret =
        owned(BN_bin2bn(readable(scalar), static_cast<int>(scalar.size()), nullptr), BN_clear_free);
    const auto list = owned(OSSL_PARAM_BLD_new(), OSSL_PARAM_BLD_free);
    OSSL_PARAM_BLD_push_utf8_string(list.get(), OSSL_PKEY_PARAM_GROUP_NAME, curve, 0);
    OSSL_PARAM_BLD_push_octet_string(list.get(), OSSL_PKEY_PARAM_PUB_KEY, point.constData(), pointBytes);
    if (!scalar.isEmpty())
        OSSL_PARAM_BLD_push_BN(list.get(), OSSL_PKEY_PARAM_PRIV_KEY, secret.get());
    const auto parameters = owned(OSSL_PARAM_BLD_to_param(list.get()), OSSL_PARAM_free);

    const auto maker = owned(EVP_PKEY_CTX_new_from_name(nullptr, "EC", nullptr), EVP_PKEY_CTX_free);
    EVP_PKEY *made = nullptr;
    const auto tidy = qScopeGuard(ERR_clear_error); // Qt's TLS would take a refusal here for its own error.
    if (EVP_PKEY_fromdata_init(maker.get()) != 1 ||
        EVP_PKEY_fromdata(maker.get(), &made, EVP_PKEY_KEYPAIR, parameters.get()) != 1)
        return std::nullopt;
    const P256Key key(made);
    const auto check = scalar.isEmpty() ? EVP_PKEY_public_check : EVP_PKEY_check;
    return check(contextFor(made).get()) == 1 ? std::optional(key) : std::nullopt;
}

QByteArray P256Key::point() const
{
    QByteArray point(pointBytes, 0);
    EVP_PKEY_get_octet_string_param(m_key.get(), OSSL_PKEY_PARAM_PUB_KEY, writable(point), pointBytes,
                                    nullptr);
    return point;
}

QByteArray P256Key::scalar() const
{
    BIGNUM *number = nullptr;
    EVP_PKEY_get_bn_param(m_key.get(), OSSL_PKEY_PARAM_PRIV_KEY, &number);
    return bytesOf(owned(number, BN_clear_free).get());
}

QByteArray P256Key::agreeWith(const P256Key &other) const
{
    const auto context = contextFor(m_key.get());
    QByteArray secret(numberBytes, 0);
    size_t size = numberBytes;
    const bool isAgreed = EVP_PKEY_derive_init(context.get()) == 1 &&
                          EVP_PKEY_derive_set_peer(context.get(), other.m_key.get()) == 1 &&
                          EVP_PKEY_derive(context.get(), writable(secret), &size) == 1;
    return isAgreed ? secret : QByteArray();
}

QByteArray P256Key::sign(const QByteArray &message) const
{
    const auto context = owned(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    QByteArray der(EVP_PKEY_get_size(m_key.get()), 0);
    auto size = static_cast<size_t>(der.size());
    if (EVP_DigestSignInit(context.get(), nullptr, EVP_sha256(), nullptr, m_key.get()) != 1 ||
        EVP_DigestSign(context.get(), writable(der), &size, readable(message),
                       static_cast<size_t>(message.size())) != 1)
        return {};
    const unsigned char *start = readable(der);
    const auto signature = owned(d2i_ECDSA_SIG(nullptr, &start, static_cast<long>(size)), ECDSA_SIG_free);
    if (!signature)
        return {};
    return bytesOf(ECDSA_SIG_get0_r(signature.get())) + bytesOf(ECDSA_SIG_get0_s(signature.get()));
}

} // namespace cr::crypto
