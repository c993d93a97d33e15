#include "storage/DataDir.h"

#include <QDir>
#include <QFileInfo>

namespace cr {

Result<std::unique_ptr<QLockFile>> lockDataDir(const QString &path)
{
    const auto problem = [&path](const QString &causeAndFix, const QString &cause = "bad_setting") {
        return Error{cause, "DATA_DIR " + QDir::toNativeSeparators(path) + " " + causeAndFix};
    };
    const QString chooseAnother = "; set DATA_DIR to a folder that you can write to.";

    if (!QFileInfo(path).isDir()) {
        if (QFileInfo::exists(path))
            return problem("is a file, not a folder" + chooseAnother);
        if (!QDir().mkpath(path))
            return problem("cannot be created" + chooseAnother);
        QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    }

    auto lock = std::make_unique<QLockFile>(path + "/lock");
    lock->setStaleLockTime(0); // Only the holder's death makes a lock stale, never its age.
    const auto take = [&lock] {
        const bool isTaken = lock->tryLock();
        if (isTaken)
            QFile::setPermissions(lock->fileName(), QFile::ReadOwner | QFile::WriteOwner);
        return isTaken;
    };
    if (take())
        return lock;
    if (lock->error() != QLockFile::LockFailedError)
        return problem("is not writable, or its disk is full" + chooseAnother);

    qint64 processId = 0;
    if (lock->getLockInfo(&processId, nullptr, nullptr))
        return problem(QString("is in use by another CursorRemote (process %1); stop that one, or set "
                               "DATA_DIR to another folder.")
                           .arg(processId),
                       code::dataDirInUse);
    // An empty lock is left by a process killed while taking it. Qt refuses to remove a live one.
    if (lock->removeStaleLockFile() && take())
        return lock;
    return problem("is locked by another program; stop it, or set DATA_DIR to another folder.",
                   code::dataDirInUse);
}

} // namespace cr
