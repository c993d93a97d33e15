#pragma once

#include <QByteArrayList>
#include <QDateTime>

#include <optional>

namespace cr::cursor {

/// Follows a file of lines that mostly grows, at a cost that follows what was added. Its calls block.
class GrowingFile
{
public:
    struct Lines {
        QByteArrayList lines;
        bool isFromStart = false; ///< The first reading, or the file was replaced: forget the earlier lines.
        QDateTime modifiedAt;
    };
    /// Whether a last line is to be read again next time, since it may be unfinished or be taken back.
    using IsProvisional = bool (*)(const QByteArray &line, bool hasLineEnd);

    /// Of a file that is longer, only the last `maxBytes` are read.
    GrowingFile(QString path, qint64 maxBytes, IsProvisional isProvisional);

    const QString &path() const { return m_path; }
    /// Nothing if the file has not changed, or cannot be read.
    std::optional<Lines> read();

private:
    QString m_path;
    qint64 m_maxBytes;
    IsProvisional m_isProvisional;
    qint64 m_size = -1;
    QDateTime m_modifiedAt;
    qint64 m_offset = 0;
    QByteArray m_beforeOffset; ///< Shows whether the file still is the one that was read.
    bool m_awaitsRewrite = false;
};

} // namespace cr::cursor
