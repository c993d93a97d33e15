#pragma once

#include "libs/crypto/P256Key.h"

// The encryption of a Web Push message: RFC 8291.
namespace cr::crypto {

/// What fits in the 4096 bytes that every push service takes.
inline constexpr qsizetype maxPushMessageLength = 3993;

/// The keys of a browser's subscription.
struct PushReceiver {
    QByteArray point;
    QByteArray authSecret;

    bool isValid() const;
};

/// The request's body. Empty if the message is too long or the receiver is not valid.
QByteArray encryptPush(const QByteArray &message, const PushReceiver &receiver);

/// The same with a given key and salt, which must never be used twice.
QByteArray encryptPush(const QByteArray &message, const PushReceiver &receiver, const P256Key &sender,
                       const QByteArray &salt);

} // namespace cr::crypto
