#include "frontends/web/transport/socketio/EngineServer.h"

#include "libs/http/UnauthenticatedPeers.h"

#include <algorithm>

namespace cr::socketio {
namespace {

constexpr qsizetype maxStrangers = 256;
constexpr qsizetype maxStrangersPerAddress = 64;

std::optional<http::Response> refuseQuery(const QUrlQuery &query, const QString &transport)
{
    if (query.queryItemValue("transport") != transport)
        return refusal(EngineError::UnknownTransport);
    if (query.queryItemValue("EIO") != u'4')
        return refusal(EngineError::BadVersion);
    return std::nullopt;
}

} // namespace

EngineServer::EngineServer(const EngineOptions &options) : m_options(options) {}

EngineServer::~EngineServer()
{
    while (!m_clients.isEmpty())
        m_clients.first().session->close();
}

bool EngineServer::trusts(const QUrl &target) const
{
    const EngineSession *session = find(QUrlQuery(target));
    return session && session->isTrusted();
}

void EngineServer::handle(const http::Request &request, http::Respond respond)
{
    if (const auto refused = refuseQuery(request.query, "polling")) {
        respond(*refused);
        return;
    }
    if (!request.query.hasQueryItem("sid")) {
        if (request.method == http::Method::Get)
            startSession(request.peer, {})->poll(std::move(respond));
        else
            respond(refusal(EngineError::BadMethod));
        return;
    }

    EngineSession *session = find(request.query);
    if (!session)
        respond(refusal(EngineError::UnknownSession));
    else if (session->isPolling() && request.method == http::Method::Get)
        session->poll(std::move(respond));
    else if (session->isPolling() && request.method == http::Method::Post)
        session->post(request.body, respond);
    else
        respond(refusal(EngineError::BadRequest));
}

std::optional<http::Response> EngineServer::refuseUpgrade(const http::Request &request)
{
    auto refused = refuseQuery(request.query, "websocket");
    if (refused || !request.query.hasQueryItem("sid"))
        return refused;
    const EngineSession *session = find(request.query);
    if (session && session->canUpgrade())
        return std::nullopt;
    return refusal(session ? EngineError::BadRequest : EngineError::UnknownSession);
}

void EngineServer::takeWebSocket(http::Upgraded upgraded)
{
    const QUrlQuery query(upgraded.socket->requestUrl());
    const QHostAddress peer = upgraded.peer;
    if (!query.hasQueryItem("sid"))
        startSession(peer, std::move(upgraded));
    else if (EngineSession *session = find(query); session && session->canUpgrade())
        session->upgrade(std::move(upgraded));
    else
        upgraded.socket.release()->deleteLater(); // Qt is still using the connection.
}

EngineSession *EngineServer::startSession(const QHostAddress &peer, http::Upgraded upgraded)
{
    makeRoomFor(peer);
    auto *session = new EngineSession(m_options, std::move(upgraded), this);
    m_clients.append({session, new Socket(session, m_options.joinTimeout), peer});
    connect(session, &EngineSession::closed, this, [this, session] {
        m_clients.removeIf([session](const Client &client) { return client.session == session; });
    });
    emit connected(m_clients.last().socket);
    return session;
}

void EngineServer::makeRoomFor(const QHostAddress &peer)
{
    http::UnauthenticatedPeers<EngineSession> strangers;
    qsizetype count = 0;
    for (const Client &client : std::as_const(m_clients)) {
        if (client.socket->isJoined())
            continue;
        strangers.add(client.peer, client.session);
        ++count;
    }
    if (strangers.countFrom(peer) >= maxStrangersPerAddress)
        strangers.oldestFrom(peer)->close();
    else if (count >= maxStrangers)
        strangers.oldestOfLargestCrowd(peer)->close();
}

EngineSession *EngineServer::find(const QUrlQuery &query) const
{
    const QString id = query.queryItemValue("sid");
    const auto found =
        std::ranges::find_if(m_clients, [&id](const Client &client) { return client.session->id() == id; });
    return found == m_clients.end() ? nullptr : found->session;
}

} // namespace cr::socketio
