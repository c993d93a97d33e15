#pragma once

#include "sources/cursor/disk/GrowingFile.h"

#include <QHash>

#include <map>

namespace cr::cursor {

struct LogEvent {
    enum class Kind { Began, Waits, Resumed, Ended };

    Kind kind = Kind::Began;
    QString chatId;
    QString toolCallId; ///< Only one of the logs has it.
    QDateTime at;
};

/// The logs of Cursor's latest start. They alone say when a card or a question waits. Its calls block.
class CursorLog
{
public:
    /// `folder` holds one folder for each start.
    explicit CursorLog(QString folder);

    /// Looks for new windows. If Cursor has started again since the last look, gives the time of that.
    std::optional<QDateTime> findFiles();
    /// What has been logged since the last call, oldest first.
    QList<LogEvent> read();

private:
    std::optional<LogEvent> eventIn(const QByteArray &line);
    std::optional<LogEvent> agentHostEventIn(const QByteArray &line);

    QString m_folder;
    std::optional<QString> m_start;
    std::map<QString, GrowingFile> m_files;
    QHash<QString, QString> m_chatOfCall;
    QStringList m_waitingCalls;
};

} // namespace cr::cursor
