#pragma once

#include "libs/http/Message.h"

namespace cr::web {

/// The phone page's embedded files. Only their exact paths are served, so no path leads anywhere else.
class StaticFiles
{
public:
    StaticFiles();

    std::optional<http::Response> find(const QString &path) const;

private:
    QHash<QString, QString> m_resourceByPath;
};

} // namespace cr::web
