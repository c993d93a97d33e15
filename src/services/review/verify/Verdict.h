#pragma once

#include "base/Result.h"
#include "model/Verification.h"

#include <QStringList>

namespace cr {

/// A verification, with what tells whether it still holds.
struct Verdict : Verification {
    QString projectKey;
    QString fingerprint;  ///< The digest of the files as the check left them.
    QStringList ownFiles; ///< The untracked files that this check, or an earlier one, has made.
    bool isDismissed = false;

    /// Whether it says something of the files, which a change would outdate.
    bool holds() const { return ending == Ending::Finished && !isOutdated; }

    void outdate(const QString &reason)
    {
        isOutdated = true;
        note = reason;
    }

    void outdateAsUnreadable(const Error &error)
    {
        outdate("The files cannot be read, so they may have changed. " + error.message);
    }
};

} // namespace cr
