#include "libs/http/QtServerAdapter.h"

#include <QHttpServerRequest>
#include <QHttpServerResponder>
#include <QPointer>
#include <QTcpSocket>

#if QT_VERSION >= QT_VERSION_CHECK(6, 8, 0)
#include <QHttpHeaders>
#include <QHttpServerWebSocketUpgradeResponse>
#endif

namespace cr::http {
namespace {

using StatusCode = QHttpServerResponder::StatusCode;

Method methodOf(const QHttpServerRequest &request)
{
    switch (request.method()) {
    case QHttpServerRequest::Method::Get:
        return Method::Get;
    case QHttpServerRequest::Method::Head:
        return Method::Head;
    case QHttpServerRequest::Method::Post:
        return Method::Post;
    case QHttpServerRequest::Method::Delete:
        return Method::Delete;
    default:
        return Method::Other;
    }
}

Request convert(const QHttpServerRequest &from)
{
    Request request{methodOf(from), from.url().path(), from.query(), {}, from.body(), from.remoteAddress()};
#if QT_VERSION < QT_VERSION_CHECK(6, 5, 0)
    const auto headers = from.headers();
#else
    const auto headers = from.headers().toListOfPairs();
#endif
    // value() joins repeated headers, so a second Origin cannot hide behind the first.
    for (const auto &header : headers)
        request.headers.insert(header.first.toLower(), from.value(header.first));
    return request;
}

void write(QHttpServerResponder &responder, const Response &response, Method method)
{
    auto headers = response.headers;
    if (!response.contentType.isEmpty())
        headers.append({"Content-Type", response.contentType});
    const QByteArray body = method == Method::Head ? QByteArray() : response.body;
#if QT_VERSION < QT_VERSION_CHECK(6, 5, 0)
    responder.writeStatusLine(static_cast<StatusCode>(response.status));
    for (const auto &header : std::as_const(headers))
        responder.writeHeader(header.first, header.second);
    // A cache would take it for the length of what it has.
    if (response.status != 304)
        responder.writeHeader("Content-Length", QByteArray::number(response.body.size()));
    responder.writeBody(body);
#else
    responder.write(body, QHttpHeaders::fromListOfPairs(headers), static_cast<StatusCode>(response.status));
#endif
}

} // namespace

#if QT_VERSION < QT_VERSION_CHECK(6, 5, 0)

QtServerAdapter::QtServerAdapter(Handler &handler) : m_handler(handler) {}

bool QtServerAdapter::handleRequest(const QHttpServerRequest &request, QTcpSocket *socket)
{
    const Request converted = convert(request);
    // Here true accepts an upgrade, and false sends it to missingHandler() before any 101 is written.
    if (converted.headers.value("upgrade").toLower() == "websocket")
        return !m_handler.refuseUpgrade(converted);

    const auto responder = std::make_shared<QHttpServerResponder>(makeResponder(request, socket));
    const bool closesAfter = converted.headers.value("connection").toLower() == "close";
    m_handler.handle(converted, [responder, client = QPointer(socket), closesAfter,
                                 method = converted.method](const Response &response) {
        // The responder would write to the freed socket of a client that has left.
        if (!client || client->state() != QAbstractSocket::ConnectedState)
            return;
        write(*responder, response, method);
        if (closesAfter)
            client->disconnectFromHost();
    });
    return true;
}

void QtServerAdapter::missingHandler(const QHttpServerRequest &request, QTcpSocket *socket)
{
    QHttpServerResponder responder = makeResponder(request, socket);
    write(responder, m_handler.refuseUpgrade(convert(request)).value_or(Response{400}), Method::Get);
    socket->disconnectFromHost();
}

#else

QtServerAdapter::QtServerAdapter(Handler &handler) : m_handler(handler)
{
    addWebSocketUpgradeVerifier(this, [this](const QHttpServerRequest &request) {
        const auto refusal = m_handler.refuseUpgrade(convert(request));
        return refusal ? QHttpServerWebSocketUpgradeResponse::deny(refusal->status, "Refused")
                       : QHttpServerWebSocketUpgradeResponse::accept();
    });
}

bool QtServerAdapter::handleRequest(const QHttpServerRequest &request, QHttpServerResponder &responder)
{
    const Request converted = convert(request);
    const auto kept = std::make_shared<QHttpServerResponder>(std::move(responder));
    m_handler.handle(converted, [kept, method = converted.method](const Response &response) {
        write(*kept, response, method);
    });
    return true;
}

void QtServerAdapter::missingHandler(const QHttpServerRequest &, QHttpServerResponder &responder)
{
    write(responder, Response{400}, Method::Get);
}

#endif

} // namespace cr::http
