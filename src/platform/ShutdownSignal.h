#pragma once

namespace cr {

/// Turns Ctrl+C, a closed terminal and a request to terminate into QCoreApplication::quit().
/// Call it once, after creating the application.
void quitOnShutdownSignal();

} // namespace cr
