#include "frontends/web/WebFrontend.h"

#include "frontends/web/ClientSession.h"
#include "frontends/web/DeviceApi.h"
#include "frontends/web/Origin.h"
#include "hub/Hub.h"
#include "services/access/Access.h"

#include <algorithm>

namespace cr::web {
namespace {

bool isForEngine(const http::Request &request)
{
    return request.path == "/socket.io/" || request.path == "/socket.io";
}

http::Response foreignOrigin()
{
    return http::Response::failure(403, {"foreign_origin", "This request comes from another site. If that is "
                                                           "your own proxy, set PUBLIC_URL to its address."});
}

http::Response notFound()
{
    return http::Response::failure(404, {"not_found", "There is nothing at this address."});
}

} // namespace

WebFrontend::WebFrontend(Hub &hub, Access &access, Review &review, Settings settings)
    : m_hub(hub), m_access(access), m_queries(hub, review), m_settings(std::move(settings)), m_server(*this)
{
    connect(&m_engine, &socketio::EngineServer::connected, this, [this](socketio::Socket *socket) {
        connect(socket, &socketio::Socket::joining, this,
                [this, socket](const QJsonObject &auth) { admit(socket, auth); });
    });
}

Result<> WebFrontend::listen()
{
    const auto listening = m_server.listen(m_settings.serverHost, m_settings.serverPort);
    if (listening)
        return {};
    const Error &cause = listening.error();
    const QString port = "SERVER_PORT " + QString::number(m_settings.serverPort);
    if (cause.code == http::failure::portInUse)
        return Error{cause.code,
                     port + " is in use by another program; stop it, or set SERVER_PORT to a free port."};
    if (cause.code == http::failure::portForbidden)
        return Error{cause.code,
                     port + " is reserved by the system; set SERVER_PORT to another port above 1023."};
    return Error{cause.code,
                 QString("SERVER_HOST %1 cannot be listened on (%2); set it to an address of this "
                         "computer, or to 0.0.0.0.")
                     .arg(m_settings.serverHost.toString(), cause.message)};
}

void WebFrontend::handle(const http::Request &request, http::Respond respond)
{
    http::Respond respondSafely = [respond = std::move(respond)](http::Response response) {
        if (std::ranges::none_of(response.headers,
                                 [](const auto &header) { return header.first == "Cache-Control"; }))
            response.headers.emplaceBack("Cache-Control", "no-store");
        response.headers.append({{"X-Content-Type-Options", "nosniff"}, {"Referrer-Policy", "no-referrer"}});
        respond(response);
    };
    if (!hasOwnOrigin(request, m_settings.publicUrl))
        respondSafely(foreignOrigin());
    else if (isForEngine(request))
        m_engine.handle(request, std::move(respondSafely));
    else
        respondSafely(answer(request));
}

std::optional<http::Response> WebFrontend::refuseUpgrade(const http::Request &request)
{
    if (!hasOwnOrigin(request, m_settings.publicUrl))
        return foreignOrigin();
    return isForEngine(request) ? m_engine.refuseUpgrade(request) : notFound();
}

void WebFrontend::takeWebSocket(std::unique_ptr<QWebSocket> socket)
{
    m_engine.takeWebSocket(std::move(socket));
}

http::Response WebFrontend::answer(const http::Request &request)
{
    if (request.method == http::Method::Get || request.method == http::Method::Head) {
        if (request.path == "/health")
            return http::Response::json(
                QJsonDocument(QJsonObject{{"ok", true}, {"connected", m_hub.roster.isConnected()}}));
        if (auto file = m_files.answer(request)) {
            file->headers.append(
                {"Content-Security-Policy", contentSecurityPolicy(request, m_settings.publicUrl)});
            return *file;
        }
    }
    return answerDeviceApi(request, m_access).value_or(notFound());
}

void WebFrontend::admit(socketio::Socket *socket, const QJsonObject &auth)
{
    const auto device = m_access.authenticate(auth["token"].toString());
    if (!device) {
        socket->refuse(device.error());
        return;
    }
    socket->accept();
    auto *session = new ClientSession(socket, m_hub, m_queries, *device, auth, m_settings.debounce);
    ++m_clientCount;

    connect(&m_access, &Access::revoked, session, [socket, ownId = device->id](const QString &deviceId) {
        if (deviceId != ownId)
            return;
        socket->emitEvent("device:revoked", QJsonObject());
        socket->expel();
    });
    connect(socket, &socketio::Socket::left, session, [this, session, deviceId = device->id] {
        m_access.disconnect(session);
        session->end();
        --m_clientCount;
        m_access.markSeen(deviceId);
    });
}

} // namespace cr::web
