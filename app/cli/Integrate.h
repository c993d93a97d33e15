#pragma once

#include "base/Result.h"

#include <QStringList>

namespace cr::cli {

/// Takes the words after the command's name.
Result<> integrate(QStringList words);

} // namespace cr::cli
