#pragma once

#include <QHash>
#include <QSet>
#include <QString>

namespace cr {

/// Hears from the system that something in a folder may have changed, at any depth. QFileSystemWatcher would
/// need a watch for each file to hear of writes. It is for a thread other than the event loop's.
class FolderWatch
{
public:
    explicit FolderWatch(QString root);
    ~FolderWatch();
    Q_DISABLE_COPY_MOVE(FolderWatch)

    /// Begins to watch the folders that are there now. `.git`, and these paths from the root, may be left
    /// out. True if it has added any, whose earlier changes it has then missed.
    bool cover(const QSet<QString> &skipped);
    /// False if the system has refused a part.
    bool isComplete() const { return m_isComplete; }
    /// Whether there was news since the last call. It does not wait.
    bool takeNews();

private:
    QString m_root;
    bool m_isComplete = false;
#ifdef Q_OS_WIN
    void *m_notification = nullptr;
#else
    int m_inotify = -1;
    QHash<int, QString> m_folders; ///< By watch. Each is empty, or ends in a slash.
    QSet<QString> m_skipped;
#endif
};

} // namespace cr
