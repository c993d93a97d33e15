#pragma once

#include "libs/process/Backend.h"

namespace cr::process {

/// PowerShell 7, and then the 5.1 that every Windows has.
QStringList powerShellPrograms();
/// The one that is installed, for a model.
QString powerShellName();

/// With these, either version runs the command on its standard input, which needs no quoting. It exits with
/// the code of the last program that it ran, or with 1 if the last statement failed. The last is a script.
QStringList powerShellArguments(Steps steps = Steps::LastDecides);

} // namespace cr::process
