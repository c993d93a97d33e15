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

Request convert(const QHttpServerRequest &from, const GuardedListener &listener)
{
    Request request{methodOf(from), from.url().path(),    from.query(),          {},
                    from.body(),    from.remoteAddress(), listener.isEncrypted()};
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

/// All but the length.
auto headersOf(const Response &response)
{
    auto headers = response.headers;
    if (!response.contentType.isEmpty())
        headers.append({"Content-Type", response.contentType});
    return headers;
}

/// Qt 6.8 would give a length of 0 to any reply without a body.
void writeHeadOnly(QTcpSocket &socket, const Response &response)
{
    QByteArray head = "HTTP/1.1 " + QByteArray::number(response.status) + " \r\n";
    // A cache would take it for the length of what it has.
    if (response.status != 304)
        head += "Content-Length: " + QByteArray::number(response.body.size()) + "\r\n";
    for (const auto &[name, value] : headersOf(response))
        head += name + ": " + value + "\r\n";
    socket.write(head + "\r\n");
}

void write(QHttpServerResponder &responder, const Response &response)
{
    const auto status = static_cast<StatusCode>(response.status);
#if QT_VERSION < QT_VERSION_CHECK(6, 5, 0)
    responder.writeStatusLine(status);
    for (const auto &[name, value] : headersOf(response))
        responder.writeHeader(name, value);
    responder.writeHeader("Content-Length", QByteArray::number(response.body.size()));
    responder.writeBody(response.body);
#else
    responder.write(response.body, QHttpHeaders::fromListOfPairs(headersOf(response)), status);
#endif
}

/// A request that awaits its answer.
class Exchange : public QObject
{
public:
    Exchange(const Request &request, QHttpServerResponder &&responder, QTcpSocket &socket, QObject *parent)
        : QObject(parent), m_responder(std::move(responder)), m_socket(&socket),
          m_wantsHeadOnly(request.method == Method::Head),
          m_closesAfter(request.headers.value("connection").toLower() == "close")
    {
        // Qt 6.8 keeps a dead socket, and so its place under our caps, for as long as its responder lives.
        connect(&socket, &QTcpSocket::disconnected, this, [this] {
            deleteLater();
            // At once: until the deletion above, an answer would be taken for delivered.
            if (!m_isAnswered)
                m_caller.reset();
        });
    }

    QObject *caller() const { return m_caller.get(); }

    Respond respond()
    {
        return [exchange = QPointer(this)](const Response &response) {
            if (exchange)
                exchange->answer(response);
        };
    }

private:
    void answer(const Response &response)
    {
        m_isAnswered = true;
        // Qt 6.8 reads the next request once the responder is gone. If that is while it is still handing us
        // this one, it connects its parser a second time, which then reads past the guard. It also drops what
        // a closing socket has not yet sent, so then we stay until that has closed.
        if (!m_closesAfter || !m_socket)
            deleteLater();
        // Qt 6.4's responder would write to the freed socket of a client that has left.
        if (!m_socket || m_socket->state() != QAbstractSocket::ConnectedState)
            return;
        if (m_wantsHeadOnly || response.status == 304)
            writeHeadOnly(*m_socket, response);
        else
            write(m_responder, response);
        if (m_closesAfter)
            m_socket->disconnectFromHost();
    }

    QHttpServerResponder m_responder;
    QPointer<QTcpSocket> m_socket;
    std::unique_ptr<QObject> m_caller = std::make_unique<QObject>();
    bool m_isAnswered = false;
    bool m_wantsHeadOnly;
    bool m_closesAfter;
};

} // namespace

#if QT_VERSION < QT_VERSION_CHECK(6, 5, 0)

QtServerAdapter::QtServerAdapter(Handler &handler, const GuardedListener &listener)
    : m_handler(handler), m_listener(listener)
{
}

bool QtServerAdapter::handleRequest(const QHttpServerRequest &request, QTcpSocket *socket)
{
    Request converted = convert(request, m_listener);
    // Here true accepts an upgrade, and false sends it to missingHandler() before any 101 is written.
    if (converted.headers.value("upgrade").toLower() == "websocket")
        return !m_handler.refuseUpgrade(converted);

    auto *exchange = new Exchange(converted, makeResponder(request, socket), *socket, &m_exchanges);
    converted.exchange = exchange->caller();
    m_handler.handle(converted, exchange->respond());
    return true;
}

void QtServerAdapter::missingHandler(const QHttpServerRequest &request, QTcpSocket *socket)
{
    QHttpServerResponder responder = makeResponder(request, socket);
    write(responder, m_handler.refuseUpgrade(convert(request, m_listener)).value_or(Response{400}));
    socket->disconnectFromHost();
}

#else

QtServerAdapter::QtServerAdapter(Handler &handler, const GuardedListener &listener)
    : m_handler(handler), m_listener(listener)
{
    // Passing leads to missingHandler(), and ends the connection; deny() would leave it open.
    addWebSocketUpgradeVerifier(this, [this](const QHttpServerRequest &request) {
        return m_handler.refuseUpgrade(convert(request, m_listener))
                   ? QHttpServerWebSocketUpgradeResponse::passToNext()
                   : QHttpServerWebSocketUpgradeResponse::accept();
    });
}

bool QtServerAdapter::handleRequest(const QHttpServerRequest &request, QHttpServerResponder &responder)
{
    const SocketGuard *guard = m_listener.guardOf(request.remoteAddress(), request.remotePort());
    if (!guard)
        return false;
    Request converted = convert(request, m_listener);
    auto *exchange = new Exchange(converted, std::move(responder), *guard->socket(), &m_exchanges);
    converted.exchange = exchange->caller();
    m_handler.handle(converted, exchange->respond());
    return true;
}

void QtServerAdapter::missingHandler(const QHttpServerRequest &request, QHttpServerResponder &responder)
{
    write(responder, m_handler.refuseUpgrade(convert(request, m_listener)).value_or(Response{400}));
    // Qt deletes the socket before its turn to write comes.
    if (const SocketGuard *guard = m_listener.guardOf(request.remoteAddress(), request.remotePort()))
        guard->socket()->flush();
}

#endif

} // namespace cr::http
