#pragma once

#include "libs/process/Backend.h"

namespace cr::process {

QStringList bashArguments(const QString &command, Steps steps);

} // namespace cr::process
