#pragma once

#include "storage/Keychain.h"

namespace cr::test {

/// That of a computer which has none.
struct NoKeychain : Keychain {
    void read(const QString &, Reply reply) override { reply(Status::Missing, {}); }
    void write(const QString &, const QString &, Reply reply) override { reply(Status::Missing, {}); }
    void erase(const QString &, Reply reply) override { reply(Status::Missing, {}); }
};

} // namespace cr::test
