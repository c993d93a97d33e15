#pragma once

#include "frontends/web/Context.h"
#include "frontends/web/session/CommandAllowance.h"
#include "libs/http/Handler.h"

namespace cr::web {

/// The routes under /api/: pairing, and each operation of the table that is named for a route.
class HttpApi : public QObject
{
public:
    explicit HttpApi(const Context &context) : m_context(context) {}

    /// False if the request is for no route.
    bool answer(const http::Request &request, const http::Respond &respond);
    /// Shared by all that the device sends, on any connection.
    std::shared_ptr<CommandAllowance> allowanceOf(const QString &deviceId);

private:
    ops::Response pair(const http::Request &request);
    Result<ops::Call> admit(const http::Request &request);

    Context m_context;
    QHash<QString, std::shared_ptr<CommandAllowance>> m_allowances; ///< By device.
};

} // namespace cr::web
