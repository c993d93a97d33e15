#include "sources/cursor/hooks/DiskWatcher.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QTimer>

#include <algorithm>

using namespace std::chrono_literals;

namespace cr::cursor {

class DiskWatcher::Reader : public QObject
{
public:
    explicit Reader(DiskWatcher &owner) : m_owner(owner), m_timer(this)
    {
        connect(&m_timer, &QTimer::timeout, this, &Reader::look);
    }

    void followLog(const QString &folder)
    {
        m_log.reset();
        if (!folder.isEmpty())
            m_log.emplace(folder);
        m_nextSearch = {};
        look();
    }

    void follow(const FollowedTranscript &transcript)
    {
        const auto [entry, isNew] = m_chats.try_emplace(transcript.chatId);
        Followed &chat = entry->second;
        chat.wanted = transcript;
        // Its window may be new.
        if (transcript.pace == Pace::Fast)
            m_nextSearch = {};
        if (!read(chat, true) && isNew)
            emit m_owner.transcriptRead(transcript.chatId, {});
        setPace();
    }

    void forget(const QString &chatId) { m_chats.erase(chatId); }

private:
    struct Followed {
        FollowedTranscript wanted;
        std::optional<TranscriptFile> file;
        QDeadlineTimer isExpected{3s}; ///< A new chat's file comes soon, or not at all.
    };

    void look()
    {
        const bool searches = m_nextSearch.hasExpired();
        if (searches)
            m_nextSearch.setRemainingTime(3s);
        // Transcripts first: the log says that a question waits, and the transcript what it is.
        for (auto &[chatId, chat] : m_chats) {
            if (chat.wanted.pace != Pace::Once)
                read(chat, searches || !chat.isExpected.hasExpired());
        }
        if (const auto restart = m_log && searches ? m_log->findFiles() : std::nullopt)
            emit m_owner.cursorRestarted(*restart);
        if (const QList<LogEvent> events = m_log ? m_log->read() : QList<LogEvent>(); !events.isEmpty())
            emit m_owner.logged(events);
        setPace();
    }

    bool read(Followed &chat, bool maySearch)
    {
        QString path = chat.wanted.path;
        if (path.isEmpty() && !chat.file && maySearch)
            path = TranscriptFile::find(QDir::home().filePath(".cursor/projects"), chat.wanted.chatId,
                                        chat.wanted.projectPath);
        if (!path.isEmpty() && (!chat.file || chat.file->path() != path))
            chat.file.emplace(path);
        const auto update = chat.file ? chat.file->read() : std::nullopt;
        if (update)
            emit m_owner.transcriptRead(chat.wanted.chatId, *update);
        return update.has_value();
    }

    void setPace()
    {
        const bool isFast = std::ranges::any_of(
            m_chats, [](const auto &chat) { return chat.second.wanted.pace == Pace::Fast; });
        const std::chrono::milliseconds interval = isFast ? 50ms : 1s;
        if (!m_log && !isFast)
            m_timer.stop();
        else if (!m_timer.isActive() || m_timer.intervalAsDuration() != interval)
            m_timer.start(interval);
    }

    DiskWatcher &m_owner;
    QTimer m_timer;
    QDeadlineTimer m_nextSearch;
    std::optional<CursorLog> m_log;
    std::map<QString, Followed> m_chats;
};

DiskWatcher::DiskWatcher() : m_reader(new Reader(*this))
{
    m_reader->moveToThread(&m_thread);
    connect(&m_thread, &QThread::finished, m_reader, &QObject::deleteLater);
    m_thread.start();
}

DiskWatcher::~DiskWatcher()
{
    m_thread.quit();
    m_thread.wait();
}

void DiskWatcher::followLog(const QString &folder)
{
    QMetaObject::invokeMethod(m_reader, [reader = m_reader, folder] { reader->followLog(folder); });
}

void DiskWatcher::follow(const FollowedTranscript &transcript)
{
    QMetaObject::invokeMethod(m_reader, [reader = m_reader, transcript] { reader->follow(transcript); });
}

void DiskWatcher::forget(const QString &chatId)
{
    QMetaObject::invokeMethod(m_reader, [reader = m_reader, chatId] { reader->forget(chatId); });
}

} // namespace cr::cursor
