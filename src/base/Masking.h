#pragma once

#include <QList>
#include <QString>

namespace cr {

/// What stands in a secret's place.
inline constexpr char secretMask[] = "[hidden-secret]";

struct SecretSpan {
    qsizetype start = 0;
    qsizetype end = 0;
};

/// The passwords, tokens and private keys that can be told by their shape or by the name before them, in
/// order. No span has a line break or a shell's operator, so a masked command keeps its structure.
QList<SecretSpan> findSecrets(const QString &text);
/// With each of those replaced by the mask. Do this before cutting a text short.
QString maskSecrets(const QString &text);

/// Whether it has a key in PEM, OpenSSH or PGP form, also one that is quoted in JSON or in a diff.
bool holdsPrivateKey(const QString &text);

} // namespace cr
