#include "libs/crypto/PushEncryption.h"

#include "base/Random.h"
#include "libs/crypto/OpenSsl.h"

#include <openssl/evp.h>
#include <openssl/kdf.h>

namespace cr::crypto {
namespace {

constexpr int authSecretBytes = 16;
constexpr int saltBytes = 16;
constexpr int tagBytes = 16;
constexpr char lastRecordMark = 2;

int sizeOf(const QByteArray &bytes)
{
    return static_cast<int>(bytes.size());
}

QByteArray hkdf(const QByteArray &salt, const QByteArray &input, const QByteArray &info, int length)
{
    const auto context = owned(EVP_PKEY_CTX_new_id(EVP_PKEY_HKDF, nullptr), EVP_PKEY_CTX_free);
    QByteArray output(length, 0);
    auto size = static_cast<size_t>(length);
    const bool isDerived = !input.isEmpty() && EVP_PKEY_derive_init(context.get()) == 1 &&
                           EVP_PKEY_CTX_set_hkdf_md(context.get(), EVP_sha256()) == 1 &&
                           EVP_PKEY_CTX_set1_hkdf_salt(context.get(), readable(salt), sizeOf(salt)) == 1 &&
                           EVP_PKEY_CTX_set1_hkdf_key(context.get(), readable(input), sizeOf(input)) == 1 &&
                           EVP_PKEY_CTX_add1_hkdf_info(context.get(), readable(info), sizeOf(info)) == 1 &&
                           EVP_PKEY_derive(context.get(), writable(output), &size) == 1;
    return isDerived ? output : QByteArray();
}

/// AES-128-GCM, with the tag at the end.
QByteArray seal(const QByteArray &plain, const QByteArray &key, const QByteArray &nonce)
{
    const auto context = owned(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
    QByteArray sealed(plain.size() + tagBytes, 0);
    unsigned char *tag = writable(sealed) + plain.size();
    int written = 0;
    const bool isSealed =
        !key.isEmpty() && !nonce.isEmpty() &&
        EVP_EncryptInit_ex(context.get(), EVP_aes_128_gcm(), nullptr, readable(key), readable(nonce)) == 1 &&
        EVP_EncryptUpdate(context.get(), writable(sealed), &written, readable(plain), sizeOf(plain)) == 1 &&
        EVP_EncryptFinal_ex(context.get(), tag, &written) == 1 &&
        EVP_CIPHER_CTX_ctrl(context.get(), EVP_CTRL_GCM_GET_TAG, tagBytes, tag) == 1;
    return isSealed ? sealed : QByteArray();
}

QByteArray label(const QByteArray &text)
{
    return text + '\0';
}

} // namespace

bool PushReceiver::isValid() const
{
    return authSecret.size() == authSecretBytes && P256Key::from(point).has_value();
}

QByteArray encryptPush(const QByteArray &message, const PushReceiver &receiver)
{
    const auto sender = P256Key::generate();
    return sender ? encryptPush(message, receiver, *sender, randomBytes(saltBytes)) : QByteArray();
}

QByteArray encryptPush(const QByteArray &message, const PushReceiver &receiver, const P256Key &sender,
                       const QByteArray &salt)
{
    const auto receiverKey = P256Key::from(receiver.point);
    if (!receiverKey || message.size() > maxPushMessageLength)
        return {};
    const QByteArray material = hkdf(receiver.authSecret, sender.agreeWith(*receiverKey),
                                     label("WebPush: info") + receiver.point + sender.point(), 32);
    const QByteArray record =
        seal(message + lastRecordMark, hkdf(salt, material, label("Content-Encoding: aes128gcm"), 16),
             hkdf(salt, material, label("Content-Encoding: nonce"), 12));
    if (record.isEmpty())
        return {};
    const QByteArray recordSize = QByteArray::fromHex("00001000"); // 4096
    return salt + recordSize + static_cast<char>(sender.point().size()) + sender.point() + record;
}

} // namespace cr::crypto
