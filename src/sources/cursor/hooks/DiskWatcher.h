#pragma once

#include "sources/cursor/disk/CursorLog.h"
#include "sources/cursor/disk/TranscriptFile.h"

#include <QObject>
#include <QThread>

namespace cr::cursor {

/// Follows Cursor's log and the chats' transcripts, on a thread of its own. It looks and does not wait to be
/// told, since Windows reports changes to an open file late, and WSL's shares report none.
class DiskWatcher : public QObject
{
    Q_OBJECT

public:
    enum class Pace { Once, Slow, Fast };

    struct FollowedTranscript {
        QString chatId;
        QString path; ///< Empty to look for it.
        QString projectPath;
        Pace pace = Pace::Once;

        bool operator==(const FollowedTranscript &) const = default;
    };

    DiskWatcher();
    ~DiskWatcher() override;
    Q_DISABLE_COPY_MOVE(DiskWatcher)

    /// Empty for none.
    void followLog(const QString &folder);
    /// transcriptRead() follows the first call for a chat, whether or not there is a file.
    void follow(const FollowedTranscript &transcript);
    void forget(const QString &chatId);

signals:
    void transcriptRead(const QString &chatId, const cr::cursor::TranscriptUpdate &update);
    void logged(const QList<cr::cursor::LogEvent> &events);
    void cursorRestarted(const QDateTime &at);

private:
    class Reader;

    QThread m_thread;
    Reader *m_reader; ///< Lives in the thread, which deletes it.
};

} // namespace cr::cursor
