#include "frontends/web/StaticFiles.h"

#include <QDirIterator>
#include <QResource>

namespace cr::web {

StaticFiles::StaticFiles()
{
    const QString root = ":/web";
    for (QDirIterator files(root, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        const QString resource = files.next();
        m_resourceByPath.insert(resource.mid(root.size()), resource);
    }
    m_resourceByPath.insert("/", root + "/index.html");
    m_resourceByPath.insert("/socket.io/socket.io.js", root + "/socket.io/socket.io.min.js");
}

std::optional<http::Response> StaticFiles::answer(const http::Request &request)
{
    static const QHash<QString, QByteArray> types{{"html", "text/html; charset=utf-8"},
                                                  {"js", "text/javascript; charset=utf-8"},
                                                  {"css", "text/css; charset=utf-8"},
                                                  {"json", "application/json"},
                                                  {"png", "image/png"},
                                                  {"svg", "image/svg+xml"},
                                                  {"webmanifest", "application/manifest+json"}};
    const QString resource = m_resourceByPath.value(request.path);
    if (resource.isEmpty())
        return std::nullopt;
    auto file = m_loaded.find(resource);
    if (file == m_loaded.end())
        file = m_loaded.emplace(resource, types.value(resource.section(u'.', -1)),
                                QResource(resource).uncompressedData());
    return file->answer(request);
}

} // namespace cr::web
