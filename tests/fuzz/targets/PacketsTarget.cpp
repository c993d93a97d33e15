#include "frontends/web/CommandParser.h"
#include "frontends/web/session/ClientView.h"
#include "frontends/web/transport/socketio/EngineServer.h"
#include "fuzz/targets/Targets.h"

#include <QJsonDocument>

namespace cr::fuzz {
namespace {

void parseCommand(const QString &event, const QJsonValue &payload)
{
    if (web::readCommandId(payload) && web::checkFields(payload.toObject()))
        static_cast<void>(web::readCommand(event, payload.toObject(), web::ClientView(emptyHub(), true)));
}

/// The status of the answer to a POST of `body` in a new session, which any token joins.
int statusOfPosting(const QByteArray &body)
{
    socketio::EngineServer server;
    QObject::connect(&server, &socketio::EngineServer::connected, [](socketio::Socket *socket) {
        QObject::connect(socket, &socketio::Socket::joining, socket, &socketio::Socket::accept);
        QObject::connect(socket, &socketio::Socket::eventReceived, parseCommand);
    });
    http::Response answer;
    const auto keep = [&answer](const http::Response &response) { answer = response; };
    QUrlQuery query("EIO=4&transport=polling");
    server.handle({.method = http::Method::Get, .query = query}, keep);
    query.addQueryItem("sid", QJsonDocument::fromJson(answer.body.mid(1))["sid"].toString());
    answer.status = 0;
    server.handle({.method = http::Method::Post, .query = query, .body = body}, keep);
    return answer.status;
}

} // namespace

/// One Engine.IO packet on each line.
QString tryPackets(const QByteArray &input)
{
    for (const QString &line : QString::fromUtf8(input).split(u'\n')) {
        const auto packet = socketio::Packet::parse(line.mid(1));
        if (!packet)
            continue;
        const auto again = socketio::Packet::parse(packet->toText());
        if (!again || again->type != packet->type || again->ackId != packet->ackId ||
            again->nameSpace != packet->nameSpace || again->data != packet->data)
            return "A packet does not survive being written and read again.";
    }
    const int status = statusOfPosting(QByteArray(input).replace('\n', '\x1e'));
    return status == 200 || status == 400 ? QString() : QString("A POST is not answered.");
}

} // namespace cr::fuzz
