#pragma once

#include "libs/http/GuardedListener.h"
#include "libs/http/Handler.h"

#include <QAbstractHttpServer>

#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0) && QT_VERSION < QT_VERSION_CHECK(6, 8, 0)
#error "Qt HttpServer changed in every release from 6.5 to 6.7. Build with Qt 6.4, or with 6.8 or later."
#endif

namespace cr::http {

/// The one place that knows how Qt 6.4's HTTP server differs from that of 6.8 and later.
class QtServerAdapter : public QAbstractHttpServer
{
public:
    QtServerAdapter(Handler &handler, const GuardedListener &listener);

protected:
#if QT_VERSION < QT_VERSION_CHECK(6, 5, 0)
    bool handleRequest(const QHttpServerRequest &request, QTcpSocket *socket) override;
    void missingHandler(const QHttpServerRequest &request, QTcpSocket *socket) override;
#else
    bool handleRequest(const QHttpServerRequest &request, QHttpServerResponder &responder) override;
    void missingHandler(const QHttpServerRequest &request, QHttpServerResponder &responder) override;
#endif

private:
    Handler &m_handler;
    const GuardedListener &m_listener;
    /// The parent of the unanswered requests, which must go before the connections that our base class owns.
    QObject m_exchanges;
};

} // namespace cr::http
