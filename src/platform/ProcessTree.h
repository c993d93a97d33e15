#pragma once

#include <QProcess>

namespace cr {

/// Starts a program so that, when this object goes, it ends with all that it has started. On Linux a daemon
/// that leaves its process group escapes.
class ProcessTree
{
public:
    /// Blocks until `process`, which has its program and arguments, has started or failed to.
    explicit ProcessTree(QProcess &process);
    ~ProcessTree();
    Q_DISABLE_COPY_MOVE(ProcessTree)

    bool hasStarted() const { return m_id != 0; }

private:
    qint64 m_id = 0;
#ifdef Q_OS_WIN
    void *m_job = nullptr;
#endif
};

} // namespace cr
