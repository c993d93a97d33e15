#include "platform/FolderWatch.h"

#include <QDir>

#ifdef Q_OS_WIN
#include <qt_windows.h>
#else
#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <sys/inotify.h>
#include <unistd.h>
#endif

namespace cr {

#ifdef Q_OS_WIN

FolderWatch::FolderWatch(QString root) : m_root(std::move(root)) {}

FolderWatch::~FolderWatch()
{
    if (m_notification)
        FindCloseChangeNotification(m_notification);
}

bool FolderWatch::cover(const QSet<QString> &)
{
    if (m_notification)
        return false;
    const HANDLE made =
        FindFirstChangeNotificationW(QDir::toNativeSeparators(m_root).toStdWString().c_str(), TRUE,
                                     FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME |
                                         FILE_NOTIFY_CHANGE_SIZE | FILE_NOTIFY_CHANGE_LAST_WRITE);
    m_isComplete = made != INVALID_HANDLE_VALUE;
    m_notification = m_isComplete ? made : nullptr;
    return m_isComplete;
}

bool FolderWatch::takeNews()
{
    if (!m_notification || WaitForSingleObject(m_notification, 0) != WAIT_OBJECT_0)
        return false;
    m_isComplete = FindNextChangeNotification(m_notification);
    return true;
}

#else

FolderWatch::FolderWatch(QString root)
    : m_root(std::move(root)), m_inotify(inotify_init1(IN_NONBLOCK | IN_CLOEXEC))
{
}

FolderWatch::~FolderWatch()
{
    if (m_inotify >= 0)
        close(m_inotify);
}

bool FolderWatch::cover(const QSet<QString> &skipped)
{
    constexpr uint32_t events = IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE |
                                IN_DELETE_SELF | IN_MOVE_SELF | IN_ONLYDIR;
    m_skipped = skipped;
    m_isComplete = m_inotify >= 0;
    const QHash<int, QString> before = std::exchange(m_folders, {});
    bool hasAdded = false;
    for (QStringList waiting{QString()}; m_isComplete && !waiting.isEmpty();) {
        const QString folder = waiting.takeLast();
        const QByteArray path = QFile::encodeName(m_root + u'/' + folder);
        const int watch = inotify_add_watch(m_inotify, path.constData(), events);
        if (watch < 0) {
            m_isComplete = errno == ENOENT || errno == ENOTDIR || errno == EACCES;
            continue;
        }
        hasAdded = hasAdded || !before.contains(watch);
        m_folders.insert(watch, folder);
        std::error_code error;
        for (std::filesystem::directory_iterator entry(path.constData(), error), end; entry != end;
             entry.increment(error)) {
            if (entry->is_symlink(error) || !entry->is_directory(error))
                continue;
            const QString name = QFile::decodeName(entry->path().filename().c_str());
            if (name != ".git" && !skipped.contains(folder + name))
                waiting.append(folder + name + u'/');
        }
    }
    for (const auto &[watch, folder] : before.asKeyValueRange()) {
        if (!m_folders.contains(watch))
            inotify_rm_watch(m_inotify, watch);
    }
    if (!m_isComplete && m_inotify >= 0) {
        // We have used up the user's watches, which other programs need too.
        close(std::exchange(m_inotify, -1));
    }
    return m_isComplete && hasAdded;
}

bool FolderWatch::takeNews()
{
    bool hasNews = false;
    std::array<char, 16'384> buffer{};
    while (m_inotify >= 0) {
        const ssize_t size = read(m_inotify, buffer.data(), buffer.size());
        if (size <= 0)
            break;
        for (size_t at = 0; !hasNews && at < static_cast<size_t>(size);) {
            inotify_event event{};
            std::memcpy(&event, &buffer.at(at), sizeof event);
            const QString name = event.len > 0 ? QFile::decodeName(&buffer.at(at + sizeof event)) : QString();
            hasNews = name != ".git" && !m_skipped.contains(m_folders.value(event.wd) + name);
            at += sizeof event + event.len;
        }
    }
    return hasNews;
}

#endif

} // namespace cr
