#pragma once

#include <QString>

namespace cr::process {

/// A project's folder.
struct Location {
    QString path;            ///< Absolute, with forward slashes.
    QString wslDistribution; ///< Empty for a folder of this system.
};

} // namespace cr::process
