#include "frontends/web/DeviceApi.h"

#include "model/Json.h"
#include "services/access/Access.h"

namespace cr::web {
namespace {

http::Response refuse(const Error &error)
{
    static const QHash<QString, int> statuses{{code::badRequest, 400},
                                              {code::badCode, 401},
                                              {code::notPaired, 401},
                                              {code::unknownDevice, 404},
                                              {code::tooManyGuesses, 429}};
    return http::Response::failure(statuses.value(error.code, 500), error);
}

http::Response pairDevice(const http::Request &request, Access &access)
{
    const QJsonObject body = QJsonDocument::fromJson(request.body).object();
    if (!body["code"].isString())
        return refuse(
            {code::badRequest, R"(Send JSON with the pairing code: {"code": "...", "name": "..."}.)"});
    const auto paired = access.pair(body["code"].toString(), body["name"].toString(), request.peer);
    if (!paired)
        return refuse(paired.error());
    return http::Response::json(
        QJsonDocument(QJsonObject{{"deviceId", paired->device.id}, {"token", paired->token}}));
}

Result<Device> authenticate(const http::Request &request, Access &access)
{
    const QStringList words =
        QString::fromLatin1(request.headers.value("authorization")).simplified().split(u' ');
    const bool isBearer = words.size() == 2 && words[0].compare("bearer", Qt::CaseInsensitive) == 0;
    return access.authenticate(isBearer ? words[1] : QString());
}

} // namespace

std::optional<http::Response> answerDeviceApi(const http::Request &request, Access &access)
{
    if (request.method == http::Method::Post && request.path == "/api/pair")
        return pairDevice(request, access);

    const QString devicePrefix = "/api/devices/";
    const bool lists = request.method == http::Method::Get && request.path == "/api/devices";
    const bool revokes = request.method == http::Method::Delete && request.path.startsWith(devicePrefix);
    if (!lists && !revokes)
        return std::nullopt;
    const auto caller = authenticate(request, access);
    if (!caller)
        return refuse(caller.error());

    if (lists) {
        const auto devices = access.devices();
        return devices ? http::Response::json(QJsonDocument(toJsonArray(*devices))) : refuse(devices.error());
    }
    const auto revoked = access.revoke(request.path.mid(devicePrefix.size()), caller->name);
    return revoked ? http::Response::json(QJsonDocument(QJsonObject{{"ok", true}})) : refuse(revoked.error());
}

} // namespace cr::web
