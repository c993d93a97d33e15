#pragma once

#include "sources/cursor/disk/ChatEntry.h"
#include "sources/cursor/disk/GrowingFile.h"

namespace cr::cursor {

/// What a transcript has gained.
struct TranscriptUpdate {
    enum class End { None, Completed, Failed };

    QList<ChatEntry> messages;
    bool isFromStart = false;
    End end = End::None; ///< Of its last turn.
    QString error;
    QDateTime modifiedAt;
};

/// One chat's file in `~/.cursor/projects`. It has what was said and which tools were called, but no results.
class TranscriptFile
{
public:
    explicit TranscriptFile(const QString &path);

    /// Empty if there is none. Without `projectPath`, or if that leads nowhere, every project is tried.
    static QString find(const QString &projectsFolder, const QString &chatId, const QString &projectPath);

    const QString &path() const { return m_file.path(); }
    /// Blocks. Nothing if the file has not changed.
    std::optional<TranscriptUpdate> read();

private:
    GrowingFile m_file;
};

} // namespace cr::cursor
