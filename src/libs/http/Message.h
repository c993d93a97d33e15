#pragma once

#include "base/Result.h"

#include <QHash>
#include <QHostAddress>
#include <QJsonDocument>
#include <QPointer>
#include <QUrlQuery>

#include <functional>

namespace cr::http {

enum class Method { Get, Head, Post, Delete, Other };

struct Request {
    Method method = Method::Other;
    QString path;
    QUrlQuery query;
    QHash<QByteArray, QByteArray> headers; ///< Names in lower case.
    QByteArray body;
    QHostAddress peer;
    bool isEncrypted = false;
    QPointer<QObject> exchange; ///< Null once the client has left.

    /// Empty if there is none.
    QString bearerToken() const;
};

struct Response {
    int status = 200;
    QByteArray contentType;
    QByteArray body;
    QList<std::pair<QByteArray, QByteArray>> headers;

    static Response text(const QByteArray &text, int status = 200);
    static Response json(const QJsonDocument &document, int status = 200);
    /// `{code, error}`.
    static Response failure(int status, const Error &error);
};

/// Answers one request, now or later. Call it once; it does nothing if the client has left.
using Respond = std::function<void(const Response &)>;

} // namespace cr::http
