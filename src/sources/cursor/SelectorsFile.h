#pragma once

#include "model/Check.h"
#include "sources/cursor/PageScript.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace cr::cursor {

/// Follows the user's selectors file. A broken one leaves the last good set in force.
class SelectorsFile : public QObject
{
    Q_OBJECT

public:
    /// `loaded` stays in force if the file turns out to be broken.
    SelectorsFile(QString path, PageScript loaded);

    void setPath(const QString &path);

    const PageScript &script() const { return m_script; }
    Check check() const;

    /// Only a browser can tell that a selector is invalid, so a page reports it.
    void reject(const QString &entry);

signals:
    void changed(const cr::cursor::PageScript &script);

private:
    void watch();
    void reload();
    void setProblem(const QString &problem);

    QString m_path;
    PageScript m_script;
    QString m_problem;
    bool m_isRejected = false;
    QFileSystemWatcher m_watcher;
    QTimer m_settle;
};

} // namespace cr::cursor
