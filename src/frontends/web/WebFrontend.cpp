#include "frontends/web/WebFrontend.h"

#include "frontends/web/AgentApi.h"
#include "frontends/web/AlertApi.h"
#include "frontends/web/DeviceApi.h"
#include "frontends/web/DeviceNews.h"
#include "frontends/web/DriveApi.h"
#include "frontends/web/DriveNews.h"
#include "frontends/web/GuardApi.h"
#include "frontends/web/PatrolApi.h"
#include "frontends/web/VerifyApi.h"
#include "frontends/web/session/ClientSession.h"
#include "frontends/web/transport/Origin.h"
#include "hub/Hub.h"
#include "libs/http/Forwarding.h"
#include "services/access/network/Https.h"
#include "services/access/pairing/Access.h"
#include "services/patrol/Patrol.h"
#include "services/review/verify/Verifier.h"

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
    return path.endsWith("/worker.js") || path == "/sw.js" ||
           !(path.endsWith(".js") || path.endsWith(".css"));
}

http::Response foreignOrigin()
{
    return http::Response::failure(403, {"foreign_origin", "This request comes from another site. If that is "
                                                           "your own proxy, set PUBLIC_URL to its address."});
}

http::Response httpsOnly(const http::Request &request, const PhoneAddress &address)
{
    const QString url = address.url().toString(QUrl::FullyEncoded);
    // A proxy that we do not trust would be sent round in a circle.
    const bool isElsewhere = !request.headers.contains("x-forwarded-proto") &&
                             !request.headers.contains("x-forwarded-for") &&
                             QString::fromLatin1(request.headers.value("host")) != address.url().authority();
    if (address.isSecure() && isElsewhere && request.path == u'/')
        return {.status = 307, .headers = {{"Location", url.toLatin1() + '/'}}};
    return http::Response::failure(
        403, {"https_only", "Plain HTTP is switched off. Use HTTPS; behind a proxy, put its address in "
                            "TRUSTED_PROXIES and have it send X-Forwarded-Proto."});
}

http::Response notFound()
{
    return http::Response::failure(404, {"not_found", "There is nothing at this address."});
}

} // namespace

WebFrontend::WebFrontend(const Services &services)
    : m_services(services), m_settings(services.settings.current()), m_queries(services.hub, services.review),
      m_api(services.access), m_plain(*this, services.settings, Listener::Kind::Plain),
      m_secure(*this, services.settings, Listener::Kind::Secure)
{
    addDeviceRoutes(m_api, services);
    addAlertRoutes(m_api, services);
    addGuardRoutes(m_api, services);
    addDriveRoutes(m_api, services.drive);
    addPatrolRoutes(m_api, services.patrol);
    addVerifyRoutes(m_api, services.verifier);
    addAgentRoutes(m_api, services);
    connect(&m_plain, &Listener::portChanged, &services.address, &PhoneAddress::setPort);
    connect(&m_secure, &Listener::portChanged, &services.https, &Https::setSecurePort);
    connect(&m_engine, &socketio::EngineServer::connected, this, [this](socketio::Socket *socket) {
        connect(socket, &socketio::Socket::joining, this,
                [this, socket](const QJsonObject &auth) { admit(socket, auth); });
    });
    // Each connection was let in under the old rules. Those that still may will come back.
    connect(&services.settings, &SettingsStore::changed, this, [this](const Settings &before) {
        if (before.plainHttp && !m_settings.plainHttp)
            m_plain.dropConnections();
    });
}

Result<> WebFrontend::listen()
{
    // First, so that our address is the HTTPS one from the start.
    connect(&m_services.https.certificate(), &Certificate::changed, this, &WebFrontend::followCertificate,
            Qt::UniqueConnection);
    followCertificate();
    return m_plain.listen();
}

QList<Check> WebFrontend::checks() const
{
    return m_services.https.certificate().configuration() ? QList{m_plain.check(), m_secure.check()}
                                                          : QList{m_plain.check()};
}

bool WebFrontend::trusts(const QUrl &target) const
{
    return m_engine.trusts(target);
}

void WebFrontend::handle(const http::Request &received, http::Respond respond)
{
    http::Respond respondSafely = [respond = std::move(respond)](http::Response response) {
        if (std::ranges::none_of(response.headers,
                                 [](const auto &header) { return header.first == "Cache-Control"; }))
            response.headers.emplaceBack("Cache-Control", "no-store");
        response.headers.append({{"X-Content-Type-Options", "nosniff"}, {"Referrer-Policy", "no-referrer"}});
        respond(response);
    };
    const http::Request request = http::beforeProxies(received, m_services.https.proxies());
    if (const auto refusal = refuse(request))
        respondSafely(*refusal);
    else if (isForEngine(request))
        m_engine.handle(request, std::move(respondSafely));
    else if (!m_api.answer(request, respondSafely))
        respondSafely(answerWithoutToken(request));
}

std::optional<http::Response> WebFrontend::refuseUpgrade(const http::Request &received)
{
    const http::Request request = http::beforeProxies(received, m_services.https.proxies());
    if (auto refusal = refuse(request))
        return refusal;
    return isForEngine(request) ? m_engine.refuseUpgrade(request) : notFound();
}

void WebFrontend::takeWebSocket(http::Upgraded upgraded)
{
    const http::Request handshake{
        .headers = {{"x-forwarded-for", upgraded.socket->request().rawHeader("X-Forwarded-For")}},
        .peer = upgraded.peer};
    upgraded.peer = http::beforeProxies(handshake, m_services.https.proxies()).peer;
    m_engine.takeWebSocket(std::move(upgraded));
}

std::optional<http::Response> WebFrontend::refuse(const http::Request &request) const
{
    if (!hasOwnOrigin(request, m_settings.publicUrl))
        return foreignOrigin();
    if (!request.isEncrypted && !m_settings.plainHttp && request.path != "/health")
        return httpsOnly(request, m_services.address);
    return std::nullopt;
}

http::Response WebFrontend::answerWithoutToken(const http::Request &request)
{
    if (request.method != http::Method::Get && request.method != http::Method::Head)
        return notFound();
    if (request.path == "/health")
        return http::Response::json(QJsonDocument(
            QJsonObject{{"ok", true}, {"connected", m_services.hub.roster.defaultSource().isConnected()}}));
    auto file = m_files.answer(request);
    if (file && obeysOwnPolicy(request.path))
        file->headers.append(
            {"Content-Security-Policy", contentSecurityPolicy(request, m_settings.publicUrl)});
    return file.value_or(notFound());
}

void WebFrontend::followCertificate()
{
    m_secure.serve(m_services.https.certificate().configuration());
}

void WebFrontend::admit(socketio::Socket *socket, const QJsonObject &auth)
{
    Access &access = m_services.access;
    const auto device = access.authenticate(auth["token"].toString());
    if (!device) {
        socket->refuse(device.error());
        return;
    }
    socket->accept();
    auto *session = new ClientSession(socket, m_services, m_queries, *device, m_api.allowanceOf(device->id),
                                      auth, m_settings.debounce);
    access.noteArrival(device->id);
    m_services.https.noteVisit(QUrl(auth["origin"].toString()));

    auto *news = new DeviceNews(socket, m_services, device->id, auth);
    if (auth["drive"].toBool())
        followDrive(socket, m_services, news);
    if (auth["patrol"].toBool())
        connect(&m_services.patrol, &Patrol::changed, news,
                [socket] { socket->emitEvent("patrol:changed", QJsonObject()); });
    if (auth["verdicts"].toBool()) {
        const auto tell = [socket, &verifier = m_services.verifier] {
            socket->emitEvent("verify:state", verifier.overview());
        };
        tell();
        connect(&m_services.verifier, &Verifier::changed, news, tell);
    }
    connect(&m_services.settings, &SettingsStore::changed, news,
            [this, session] { session->setDebounce(m_settings.debounce); });
    connect(socket, &socketio::Socket::left, session, [&access, session, news, deviceId = device->id] {
        delete news;
        session->end();
        access.noteDeparture(deviceId);
    });
}

} // namespace cr::web
