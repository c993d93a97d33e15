#pragma once

#include "base/Result.h"

#include <QStringList>

namespace cr::cli {

/// `index`, `task`, `chat`, `runs` or `trust`, in the current folder. Nothing if `arguments` name none of
/// them.
std::optional<Result<>> runAgentCommand(const QStringList &arguments);

} // namespace cr::cli
