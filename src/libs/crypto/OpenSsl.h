#pragma once

#include <QByteArray>

#include <memory>

// What this folder's files share in calling OpenSSL.
namespace cr::crypto {

template <typename Object, typename Free>
std::unique_ptr<Object, Free> owned(Object *object, Free free)
{
    return {object, free};
}

inline const unsigned char *readable(const QByteArray &bytes)
{
    return reinterpret_cast<const unsigned char *>(bytes.constData());
}

inline unsigned char *writable(QByteArray &bytes)
{
    return reinterpret_cast<unsigned char *>(bytes.data());
}

} // namespace cr::crypto
