#pragma once

#include "base/Worker.h"
#include "libs/git/Host.h"

#include <QMap>

namespace cr {

/// Takes a folder's fingerprint, on a thread of its own: at once, and again whenever it may have changed.
class FingerprintWatch : public QObject
{
    Q_OBJECT

public:
    FingerprintWatch(const process::Location &location, const git::Scratch &scratch, QObject *parent);

    /// `then` follows the report of a fingerprint that was begun after this call, or else retire().
    void lookAgain(const std::function<void()> &then);
    /// Reports no more, and deletes itself once its thread has ended.
    void retire();

signals:
    void seen(const cr::Result<QString> &digest);

private:
    void watch(const process::Location &location, const git::Scratch &scratch);
    void answerUpTo(int request);

    std::atomic_int m_lastRequest = 0;
    QMap<int, std::function<void()>> m_waiting; ///< By request.
    Worker m_worker;                            ///< Last, since its thread uses the others.
};

} // namespace cr
