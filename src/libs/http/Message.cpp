#include "libs/http/Message.h"

#include <QJsonObject>

namespace cr::http {

Response Response::text(const QByteArray &text, int status)
{
    return {status, "text/plain; charset=UTF-8", text};
}

Response Response::json(const QJsonDocument &document, int status)
{
    return {status, "application/json", document.toJson(QJsonDocument::Compact)};
}

Response Response::failure(int status, const Error &error)
{
    return json(QJsonDocument(QJsonObject{{"code", error.code}, {"error", error.message}}), status);
}

} // namespace cr::http
