#pragma once

#include "libs/http/Message.h"

namespace cr::http {

/// Bytes that stay the same while we run, served so that few of them travel: compressed, or not at all to
/// a client that has them. It must ask each time, so that it never runs an old version's files.
class CacheableFile
{
public:
    CacheableFile(QByteArray contentType, QByteArray bytes);

    Response answer(const Request &request);

private:
    QByteArray m_contentType;
    QByteArray m_bytes;
    QByteArray m_tag;
    std::optional<QByteArray> m_gzipped; ///< Made on first use.
};

} // namespace cr::http
