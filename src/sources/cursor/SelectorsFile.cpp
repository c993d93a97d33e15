#include "sources/cursor/SelectorsFile.h"

#include <QFileInfo>
#include <QLoggingCategory>

namespace cr::cursor {
namespace {
Q_LOGGING_CATEGORY(selectorsLog, "cr.cursor.selectors")
/// Editors save in several steps.
constexpr std::chrono::milliseconds saveTakes{100};
} // namespace

SelectorsFile::SelectorsFile(QString path, PageScript loaded)
    : m_path(std::move(path)), m_script(std::move(loaded))
{
    m_settle.setSingleShot(true);
    m_settle.setInterval(saveTakes);
    connect(&m_settle, &QTimer::timeout, this, &SelectorsFile::reload);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settle, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_settle, qOverload<>(&QTimer::start));
    m_settle.start();
}

void SelectorsFile::setPath(const QString &path)
{
    if (std::exchange(m_path, path) != path)
        reload();
}

Check SelectorsFile::check() const
{
    if (m_problem.isEmpty())
        return {"selectors"};
    return {"selectors", Check::State::Degraded, "The last good selectors stay in force.", m_problem};
}

void SelectorsFile::reject(const QString &entry)
{
    m_isRejected = true;
    setProblem(
        problemWithEntry(m_path, entry, "is not a valid selector or pattern; correct or remove it.").message);
}

/// A file that is replaced is no longer watched, and a missing one can only be seen through its folder.
void SelectorsFile::watch()
{
    for (const QString &path : {m_path, QFileInfo(m_path).absolutePath()}) {
        if (QFileInfo::exists(path) && !m_watcher.files().contains(path) &&
            !m_watcher.directories().contains(path))
            m_watcher.addPath(path);
    }
}

void SelectorsFile::reload()
{
    watch();
    auto loaded = PageScript::load(m_path);
    if (!loaded) {
        setProblem(loaded.error().message);
        return;
    }
    if (loaded->vocabulary == m_script.vocabulary) {
        if (!m_isRejected)
            setProblem({});
        return;
    }
    loaded->fallbacks.prepend(std::exchange(m_isRejected, false) ? m_script.fallbacks.first()
                                                                 : m_script.vocabulary);
    m_script = *loaded;
    setProblem({});
    qCInfo(selectorsLog) << "The selectors have changed.";
    emit changed(m_script);
}

void SelectorsFile::setProblem(const QString &problem)
{
    if (std::exchange(m_problem, problem) != problem && !problem.isEmpty())
        qCWarning(selectorsLog).noquote() << problem;
}

} // namespace cr::cursor
