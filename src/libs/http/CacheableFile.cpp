#include "libs/http/CacheableFile.h"

#include <QCryptographicHash>

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>

namespace cr::http {
namespace {

/// Returns `bytes` itself if it cannot be made shorter.
QByteArray gzipped(const QByteArray &bytes)
{
    constexpr int withGzipFrame = MAX_WBITS + 16;
    z_stream stream{.next_in = reinterpret_cast<const Bytef *>(bytes.constData()),
                    .avail_in = static_cast<uInt>(bytes.size())};
    if (deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, withGzipFrame, 8, Z_DEFAULT_STRATEGY) != Z_OK)
        return bytes;
    QByteArray packed(bytes.size(), '\0');
    stream.next_out = reinterpret_cast<Bytef *>(packed.data());
    stream.avail_out = stream.avail_in;
    const bool isWhole = deflate(&stream, Z_FINISH) == Z_STREAM_END;
    deflateEnd(&stream);
    return isWhole ? packed.chopped(stream.avail_out) : bytes;
}

bool acceptsGzip(const Request &request)
{
    const QByteArray accepted = request.headers.value("accept-encoding").toLower().replace(' ', "");
    return std::ranges::any_of(accepted.split(','), [](const QByteArray &coding) {
        return coding == "gzip" || (coding.startsWith("gzip;q=") && coding.mid(7).toDouble() > 0);
    });
}

} // namespace

CacheableFile::CacheableFile(QByteArray contentType, QByteArray bytes)
    : m_contentType(std::move(contentType)), m_bytes(std::move(bytes)),
      m_tag('"' + QCryptographicHash::hash(m_bytes, QCryptographicHash::Sha256).toHex().left(16) + '"')
{
}

Response CacheableFile::answer(const Request &request)
{
    // Weak, since it stands for both encodings.
    Response response{
        .headers = {{"Cache-Control", "no-cache"}, {"ETag", "W/" + m_tag}, {"Vary", "Accept-Encoding"}}};
    if (request.headers.value("if-none-match").contains(m_tag)) {
        response.status = 304;
        return response;
    }
    response.contentType = m_contentType;
    response.body = m_bytes;
    if (!acceptsGzip(request))
        return response;
    if (!m_gzipped)
        m_gzipped = gzipped(m_bytes);
    if (m_gzipped->size() < m_bytes.size()) {
        response.body = *m_gzipped;
        response.headers.emplaceBack("Content-Encoding", "gzip");
    }
    return response;
}

} // namespace cr::http
