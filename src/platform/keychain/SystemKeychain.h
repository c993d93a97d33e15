#pragma once

#include "storage/Keychain.h"

#include <QObject>

namespace cr {

/// Windows' Credential Manager, or the desktop's keyring, through QtKeychain. Replies end with it.
class SystemKeychain : public QObject, public Keychain
{
public:
    void read(const QString &key, Reply reply) override;
    void write(const QString &key, const QString &value, Reply reply) override;
    void erase(const QString &key, Reply reply) override;
};

} // namespace cr
