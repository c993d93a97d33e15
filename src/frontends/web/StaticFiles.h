#pragma once

#include "libs/http/CacheableFile.h"

#include <QMap>

namespace cr::web {

/// The phone page's embedded files. Only their exact paths are served, so no path leads anywhere else.
class StaticFiles
{
public:
    StaticFiles();

    std::optional<http::Response> answer(const http::Request &request);

private:
    QByteArray contentOf(const QString &resource) const;

    QMap<QString, QString> m_resourceByPath;
    QHash<QString, http::CacheableFile> m_loaded; ///< By resource.
};

} // namespace cr::web
