#include "sources/cursor/disk/GrowingFile.h"

#include <QFile>
#include <QFileInfo>

namespace cr::cursor {

GrowingFile::GrowingFile(QString path, qint64 maxBytes, IsProvisional isProvisional)
    : m_path(std::move(path)), m_maxBytes(maxBytes), m_isProvisional(isProvisional)
{
}

std::optional<GrowingFile::Lines> GrowingFile::read()
{
    constexpr qsizetype comparedBytes = 512;
    const QFileInfo info(m_path);
    const QDateTime modifiedAt = info.lastModified();
    const bool isUnchanged = info.size() == m_size && modifiedAt == m_modifiedAt;
    QFile file(m_path);
    if (!info.isFile() || (isUnchanged && !m_awaitsRewrite) || !file.open(QIODevice::ReadOnly))
        return std::nullopt;
    Lines found{.isFromStart = m_size < 0, .modifiedAt = modifiedAt};
    m_size = info.size();
    m_modifiedAt = modifiedAt;

    if (!file.seek(m_offset - m_beforeOffset.size()) || file.read(m_beforeOffset.size()) != m_beforeOffset) {
        // It may be half rewritten, so it counts only once it stands still.
        m_awaitsRewrite = !isUnchanged;
        if (m_awaitsRewrite)
            return std::nullopt;
        found.isFromStart = true;
        m_offset = 0;
        m_beforeOffset.clear();
    }
    m_awaitsRewrite = false;
    const bool skipsAhead = m_size - m_offset > m_maxBytes;
    if (skipsAhead) {
        m_offset = m_size - m_maxBytes;
        m_beforeOffset.clear();
    }
    file.seek(m_offset);
    QByteArray bytes = file.read(m_maxBytes);

    found.lines = bytes.split('\n');
    const bool hasLineEnd = found.lines.last().isEmpty();
    if (hasLineEnd)
        found.lines.removeLast();
    if (!found.lines.isEmpty() && m_isProvisional(found.lines.last(), hasLineEnd))
        bytes.chop(found.lines.last().size() + (hasLineEnd ? 1 : 0));
    if (skipsAhead && !found.lines.isEmpty())
        found.lines.removeFirst();
    m_offset += bytes.size();
    m_beforeOffset = (m_beforeOffset + bytes.right(comparedBytes)).right(comparedBytes);
    return found;
}

} // namespace cr::cursor
