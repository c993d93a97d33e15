#pragma once

#include <QProcess>

namespace cr {

/// Starts a program so that it ends, with all that it has started, when this object goes or we are killed. On
/// Linux a daemon escapes if it both leaves its process group and clears its environment.
class ProcessTree
{
public:
    /// Blocks until `process`, which has its program, arguments and environment, has started or failed to.
    explicit ProcessTree(QProcess &process);
    ~ProcessTree();
    Q_DISABLE_COPY_MOVE(ProcessTree)

    bool hasStarted() const { return m_id != 0; }

private:
    qint64 m_id = 0;
#ifdef Q_OS_WIN
    void *m_job = nullptr;
#else
    QProcess m_watchdog;
#endif
};

} // namespace cr
