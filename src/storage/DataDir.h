#pragma once

#include "base/Result.h"

#include <QLockFile>

#include <memory>

namespace cr {

namespace code {
inline constexpr char dataDirInUse[] = "data_dir_in_use";
}

/// Creates the folder if need be, for its owner only, and claims it for this process until the lock is
/// destroyed. The lock of a process that has died is taken over.
Result<std::unique_ptr<QLockFile>> lockDataDir(const QString &path);

} // namespace cr
