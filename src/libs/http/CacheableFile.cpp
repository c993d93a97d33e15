#include "libs/http/CacheableFile.h"

#include <QCryptographicHash>
#include <QDataStream>

#include <algorithm>

namespace cr::http {
namespace {

quint32 crc32Of(const QByteArray &bytes)
{
    quint32 crc = ~0U;
    for (const char byte : bytes) {
        crc ^= static_cast<quint8>(byte);
        for (int bit = 0; bit < 8; ++bit)
            crc = (crc >> 1) ^ ((crc & 1) * 0xEDB88320);
    }
    return ~crc;
}

/// qCompress() has the same deflate stream, between a length and zlib's header, and zlib's checksum.
QByteArray gzipped(const QByteArray &bytes)
{
    QByteArray result = QByteArray::fromHex("1f8b08000000000002ff") + qCompress(bytes, 9).mid(6).chopped(4);
    QDataStream trailer(&result, QIODevice::Append);
    trailer.setByteOrder(QDataStream::LittleEndian);
    trailer << crc32Of(bytes) << static_cast<quint32>(bytes.size());
    return result;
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
    if (m_bytes.isEmpty() || !acceptsGzip(request))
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
