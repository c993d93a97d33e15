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

std::optional<http::Response> StaticFiles::find(const QString &path) const
{
    static const QHash<QString, QByteArray> types{{"html", "text/html; charset=utf-8"},
                                                  {"js", "text/javascript; charset=utf-8"},
                                                  {"css", "text/css; charset=utf-8"},
                                                  {"svg", "image/svg+xml"}};
    const QString resource = m_resourceByPath.value(path);
    if (resource.isEmpty())
        return std::nullopt;
    return http::Response{200, types.value(resource.section(u'.', -1)),
                          QResource(resource).uncompressedData()};
}

} // namespace cr::web
