#pragma once

#include "libs/policy/Values.h"

namespace cr::policy {

/// What a word or a stream can hold, as a reason names it.
namespace secret {
inline constexpr char file[] = "a secret file";
inline constexpr char environment[] = "the environment's secrets";
inline constexpr char variable[] = "a secret variable";
inline constexpr char stored[] = "a stored secret";
} // namespace secret

bool isSecretFile(const Value &file, const Place &place);
/// Whether a variable of this name usually holds a key or a password.
bool isSecretName(const QString &name);
/// Whether a search for `pattern` among variables finds only those that hold no secret.
bool picksPlainNames(const QString &pattern);

} // namespace cr::policy
