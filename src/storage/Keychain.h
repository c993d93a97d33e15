#pragma once

#include <QString>

#include <functional>

namespace cr {

/// The operating system's store for passwords. A reply can take minutes, since it may ask the user.
class Keychain
{
public:
    enum class Status {
        Done,
        NotFound, ///< A locked keyring says this too, of a secret that it does hold.
        Refused,
        Missing, ///< There is no keychain to ask.
    };
    using Reply = std::function<void(Status status, const QString &value)>;

    virtual ~Keychain() = default;

    virtual void read(const QString &key, Reply reply) = 0;
    virtual void write(const QString &key, const QString &value, Reply reply) = 0;
    virtual void erase(const QString &key, Reply reply) = 0;
};

} // namespace cr
