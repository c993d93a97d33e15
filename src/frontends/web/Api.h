#pragma once

#include "frontends/web/session/CommandAllowance.h"
#include "libs/http/Message.h"
#include "services/access/pairing/Devices.h"

namespace cr {
class Access;
}

namespace cr::web {

/// The routes under /api/: finds each request's own, checks its token, and speaks JSON for it.
class Api
{
public:
    struct Call {
        const http::Request &request;
        Device caller;
        QJsonObject body;
        /// Call once, now or later, with an object or an array.
        std::function<void(const Result<QJsonValue> &)> reply;

        QString query(const QString &name) const
        {
            return request.query.queryItemValue(name, QUrl::FullyDecoded);
        }
        /// `{ok: true}`, or the error.
        void finish(const Result<> &result) const;
    };
    using Route = std::function<void(const Call &)>;

    explicit Api(Access &access) : m_access(access) {}

    /// A path that ends in a slash also takes all that is below it.
    void add(http::Method method, const QString &path, Route route);
    /// For a route that needs no token.
    void addOpen(http::Method method, const QString &path, Route route);

    /// False if the request is for no route.
    bool answer(const http::Request &request, const http::Respond &respond);

    /// Shared by all that the device sends, on any connection.
    std::shared_ptr<CommandAllowance> allowanceOf(const QString &deviceId);

private:
    struct Entry {
        http::Method method;
        QString path;
        Route route;
        bool isOpen = false;
    };

    Result<Device> admit(const http::Request &request);

    Access &m_access;
    QList<Entry> m_entries;
    QHash<QString, std::shared_ptr<CommandAllowance>> m_allowances; ///< By device.
};

} // namespace cr::web
