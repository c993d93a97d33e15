#include "libs/http/Message.h"

#include <QJsonObject>

namespace cr::http {

QString Request::bearerToken() const
{
    const QStringList words = QString::fromLatin1(headers.value("authorization")).simplified().split(u' ');
    return words.size() == 2 && words[0].compare("bearer", Qt::CaseInsensitive) == 0 ? words[1] : QString();
}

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
