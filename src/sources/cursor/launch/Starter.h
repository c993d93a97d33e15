#pragma once

#include "settings/Settings.h"

#include <QDeadlineTimer>
#include <QTimer>

#include <future>

namespace cr::cursor {

/// Starts Cursor as a process that outlives ours, with the debugging flag only if it may take that. It
/// watches the first moments of such a start, and if nothing comes of it, starts Cursor plainly.
class Starter : public QObject
{
    Q_OBJECT

public:
    explicit Starter(QString dataDir);

    /// False if the program cannot be run. Without a `port` the start is plain.
    bool start(const QString &program, std::optional<quint16> port);
    /// Finds Cursor and starts it, unless it is running without a port that it could have: that would only
    /// open another window.
    bool startIfItHelps(const Settings &settings);

    /// For a process that is about to end. Returns once nothing is left to watch.
    void finish();

signals:
    void startedAgain();

private:
    bool spawn(const QStringList &arguments);
    void watch();
    void onEnded(int exitCode);
    void startPlainly();

    QString m_dataDir;
    QString m_program;
    bool m_hasFlag = false;
    std::future<int> m_exitCode;
    QDeadlineTimer m_firstMoments;
    QTimer m_watch;
};

} // namespace cr::cursor
