#include "frontends/web/WebFrontend.h"

#include "frontends/web/session/ClientSession.h"
#include "frontends/web/transport/Origin.h"
#include "hub/Hub.h"
#include "libs/http/Forwarding.h"
#include "services/access/network/Https.h"
#include "services/access/pairing/Access.h"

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

WebFrontend::WebFrontend(const Context &context)
    : m_context(context), m_settings(context.settings.current()), m_api(context),
      m_plain(*this, context.settings, Listener::Kind::Plain),
      m_secure(*this, context.settings, Listener::Kind::Secure)
{
    connect(&m_plain, &Listener::portChanged, &context.address, &PhoneAddress::setPort);
    connect(&m_secure, &Listener::portChanged, &context.https, &Https::setSecurePort);
    connect(&m_engine, &socketio::EngineServer::connected, this, [this](socketio::Socket *socket) {
        connect(socket, &socketio::Socket::joining, this,
                [this, socket](const QJsonObject &auth) { admit(socket, auth); });
    });
    // Each connection was let in under the old rules. Those that still may will come back.
    connect(&context.settings, &SettingsStore::changed, this, [this](const Settings &before) {
        if (before.plainHttp && !m_settings.plainHttp)
            m_plain.dropConnections();
    });
}

Result<> WebFrontend::listen()
{
    // First, so that our address is the HTTPS one from the start.
    connect(&m_context.https.certificate(), &Certificate::changed, this, &WebFrontend::followCertificate,
            Qt::UniqueConnection);
    followCertificate();
    return m_plain.listen();
}

QList<Check> WebFrontend::checks() const
{
    return m_context.https.certificate().configuration() ? QList{m_plain.check(), m_secure.check()}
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
    const http::Request request = http::beforeProxies(received, m_context.https.proxies());
    if (const auto refusal = refuse(request))
        respondSafely(*refusal);
    else if (isForEngine(request))
        m_engine.handle(request, std::move(respondSafely));
    else if (!m_api.answer(request, respondSafely))
        respondSafely(answerWithoutToken(request));
}

std::optional<http::Response> WebFrontend::refuseUpgrade(const http::Request &received)
{
    const http::Request request = http::beforeProxies(received, m_context.https.proxies());
    if (auto refusal = refuse(request))
        return refusal;
    return isForEngine(request) ? m_engine.refuseUpgrade(request) : notFound();
}

void WebFrontend::takeWebSocket(http::Upgraded upgraded)
{
    const http::Request handshake{
        .headers = {{"x-forwarded-for", upgraded.socket->request().rawHeader("X-Forwarded-For")}},
        .peer = upgraded.peer};
    upgraded.peer = http::beforeProxies(handshake, m_context.https.proxies()).peer;
    m_engine.takeWebSocket(std::move(upgraded));
}

std::optional<http::Response> WebFrontend::refuse(const http::Request &request) const
{
    if (!hasOwnOrigin(request, m_settings.publicUrl))
        return foreignOrigin();
    if (!request.isEncrypted && !m_settings.plainHttp && request.path != "/health")
        return httpsOnly(request, m_context.address);
    return std::nullopt;
}

http::Response WebFrontend::answerWithoutToken(const http::Request &request)
{
    if (request.method != http::Method::Get && request.method != http::Method::Head)
        return notFound();
    if (request.path == "/health")
        return http::Response::json(QJsonDocument(
            QJsonObject{{"ok", true}, {"connected", m_context.hub.roster.defaultSource().isConnected()}}));
    auto file = m_files.answer(request);
    if (file && obeysOwnPolicy(request.path))
        file->headers.append(
            {"Content-Security-Policy", contentSecurityPolicy(request, m_settings.publicUrl)});
    return file.value_or(notFound());
}

void WebFrontend::followCertificate()
{
    m_secure.serve(m_context.https.certificate().configuration());
}

void WebFrontend::admit(socketio::Socket *socket, const QJsonObject &auth)
{
    const auto device = m_context.access.authenticate(auth["token"].toString());
    if (!device) {
        socket->refuse(device.error());
        return;
    }
    socket->accept();
    new ClientSession(socket, m_context, *device, m_api.allowanceOf(device->id), auth);
    m_context.https.noteVisit(QUrl(auth["origin"].toString()));
}

} // namespace cr::web
