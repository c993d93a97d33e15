#include "frontends/web/StaticFiles.h"

#include <QCryptographicHash>
#include <QDirIterator>
#include <QJsonArray>
#include <QJsonObject>
#include <QResource>

/// Keeps the linker from dropping the page. The macro works only outside a namespace.
static void initPhoneResources()
{
    Q_INIT_RESOURCE(phone);
}

namespace cr::web {

StaticFiles::StaticFiles()
{
    initPhoneResources();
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
        file = m_loaded.emplace(resource, types.value(resource.section(u'.', -1)), contentOf(resource));
    return file->answer(request);
}

/// The service worker is told what to cache. With their digest in it, it changes whenever any of those files
/// does.
QByteArray StaticFiles::contentOf(const QString &resource) const
{
    QByteArray content = QResource(resource).uncompressedData();
    if (resource != ":/web/sw.js")
        return content;
    QCryptographicHash digest(QCryptographicHash::Sha256);
    QJsonArray paths;
    for (auto file = m_resourceByPath.begin(); file != m_resourceByPath.end(); ++file) {
        digest.addData(file.key().toUtf8() + QResource(*file).uncompressedData());
        if (*file != resource && (file.key() == u'/' || *file == ":/web" + file.key()))
            paths.append(file.key());
    }
    const QJsonObject shell{{"version", QString::fromLatin1(digest.result().left(8).toHex())},
                            {"paths", paths}};
    return "self.shell = " + QJsonDocument(shell).toJson(QJsonDocument::Compact) + ";\n" + content;
}

} // namespace cr::web
