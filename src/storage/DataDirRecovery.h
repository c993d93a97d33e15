#pragma once

#include "base/Result.h"

#include <QList>

namespace cr {

/// A damaged file that was moved out of the way.
struct KeptAside {
    QString problem; ///< What was wrong, and what was lost.
    QString path;    ///< Where it is now, unchanged.
};

/// Makes `dataDir` fit to start from, for a program that has no terminal to complain in. A damaged database
/// or settings file is renamed, and the settings that can still be read are carried over. Needs the lock.
Result<QList<KeptAside>> recoverDataDir(const QString &dataDir);

} // namespace cr
