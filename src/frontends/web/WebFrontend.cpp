#include "frontends/web/WebFrontend.h"

#include "frontends/web/ClientSession.h"
#include "frontends/web/DeviceApi.h"
#include "frontends/web/Origin.h"
#include "hub/Hub.h"
#include "services/access/Access.h"
#include "services/access/PhoneAddress.h"

#include <algorithm>

namespace cr::web {
namespace {

bool isForEngine(const http::Request &request)
{
    return request.path == "/socket.io/" || request.path == "/socket.io";
}

/// A module or a stylesheet runs under its page's policy, and sending it with each would add 15 KB to a load.
bool obeysOwnPolicy(const QString &path)
{
    return path.endsWith("/worker.js") || !(path.endsWith(".js") || path.endsWith(".css"));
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

WebFrontend::WebFrontend(Hub &hub, Access &access, PhoneAddress &address, Review &review,
                         SettingsStore &settings)
    : m_hub(hub), m_access(access), m_address(address), m_queries(hub, review), m_settings(settings),
      m_listener(*this, settings)
{
    connect(&m_listener, &Listener::portChanged, &address, &PhoneAddress::setPort);
    connect(&m_engine, &socketio::EngineServer::connected, this, [this](socketio::Socket *socket) {
        connect(socket, &socketio::Socket::joining, this,
                [this, socket](const QJsonObject &auth) { admit(socket, auth); });
    });
}

bool WebFrontend::trusts(const QUrl &target) const
{
    return m_engine.trusts(target);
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
    if (!hasOwnOrigin(request, m_settings.current().publicUrl))
        respondSafely(foreignOrigin());
    else if (isForEngine(request))
        m_engine.handle(request, std::move(respondSafely));
    else
        respondSafely(answer(request));
}

std::optional<http::Response> WebFrontend::refuseUpgrade(const http::Request &request)
{
    if (!hasOwnOrigin(request, m_settings.current().publicUrl))
        return foreignOrigin();
    return isForEngine(request) ? m_engine.refuseUpgrade(request) : notFound();
}

void WebFrontend::takeWebSocket(std::unique_ptr<QWebSocket> socket, http::SetTrusted setTrusted)
{
    m_engine.takeWebSocket(std::move(socket), std::move(setTrusted));
}

http::Response WebFrontend::answer(const http::Request &request)
{
    if (request.method == http::Method::Get || request.method == http::Method::Head) {
        if (request.path == "/health")
            return http::Response::json(
                QJsonDocument(QJsonObject{{"ok", true}, {"connected", m_hub.roster.isConnected()}}));
        if (auto file = m_files.answer(request)) {
            if (obeysOwnPolicy(request.path))
                file->headers.append({"Content-Security-Policy",
                                      contentSecurityPolicy(request, m_settings.current().publicUrl)});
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
    auto &allowance = m_allowances[device->id];
    if (!allowance)
        allowance = std::make_shared<CommandAllowance>();
    auto *session =
        new ClientSession(socket, m_hub, m_queries, *device, allowance, auth, m_settings.current().debounce);
    m_access.noteArrival(device->id);

    // These all end when the client leaves.
    auto *presence = new QObject(session);
    connect(&m_settings, &SettingsStore::changed, presence,
            [this, session] { session->setDebounce(m_settings.current().debounce); });
    connect(&m_address, &PhoneAddress::moved, presence, [socket](const QUrl &url) {
        socket->emitEvent("address:changed", QJsonObject{{"url", url.toString(QUrl::FullyEncoded)}});
    });
    connect(&m_access, &Access::paired, presence, [socket](const Device &other) {
        socket->emitEvent("device:paired", QJsonObject{{"id", other.id}, {"name", other.name}});
    });
    connect(&m_access, &Access::revoked, presence, [socket, ownId = device->id](const QString &deviceId) {
        if (deviceId != ownId)
            return;
        socket->emitEvent("device:revoked", QJsonObject());
        socket->expel();
    });
    connect(socket, &socketio::Socket::left, session, [this, session, presence, deviceId = device->id] {
        delete presence;
        session->end();
        m_access.noteDeparture(deviceId);
    });
}

} // namespace cr::web
