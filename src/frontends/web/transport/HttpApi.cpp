#include "frontends/web/transport/HttpApi.h"

#include "frontends/web/session/CommandId.h"

#include <QJsonDocument>

namespace cr::web {
namespace {

http::Response httpResponseFor(const ops::Response &response)
{
    static const QHash<QString, int> statuses{
        {code::badRequest, 400},     {code::badSubscription, 400}, {"bad_setting", 400},
        {code::badCode, 401},        {code::notPaired, 401},       {code::paused, 403},
        {code::unknownChat, 404},    {code::unavailable, 409},     {code::unknownDevice, 404},
        {code::tooManyGuesses, 429}, {code::tooManyCommands, 429}, {code::unknownOperator, 404},
        {code::operatorLimit, 409},  {code::inProgress, 409},      {code::noChat, 409},
        {code::noModel, 409},        {code::unknownWindow, 404},   {code::unsupported, 409},
        {code::modelFailed, 502},    {code::stale, 409},           {code::blocked, 403},
        {code::ambiguous, 409},      {code::unknown, 409}};
    if (!response.ok)
        return http::Response::failure(statuses.value(response.code, 500), {response.code, response.message});
    if (response.data.isArray())
        return http::Response::json(QJsonDocument(response.data.toArray()));
    return http::Response::json(QJsonDocument(response.data.toObject({{"ok", true}})));
}

QString routeOf(const http::Request &request)
{
    static const QMap<http::Method, QString> methods{
        {http::Method::Get, "GET "}, {http::Method::Post, "POST "}, {http::Method::Delete, "DELETE "}};
    return methods.value(request.method) + request.path;
}

QJsonObject argumentsIn(const http::Request &request)
{
    QJsonObject arguments = QJsonDocument::fromJson(request.body).object();
    for (const auto &[name, value] : request.query.queryItems(QUrl::FullyDecoded)) {
        if (!arguments.contains(name))
            arguments.insert(name, value);
    }
    return arguments;
}

} // namespace

bool HttpApi::answer(const http::Request &request, const http::Respond &respond)
{
    const auto reply = [respond](const ops::Response &response) { respond(httpResponseFor(response)); };
    const QString route = routeOf(request);
    if (route == "POST /api/pair") {
        reply(pair(request));
        return true;
    }
    // A name that ends in ID takes the rest of the path as its "id".
    const bool isExact = m_context.operations.find(route, Actor::Kind::Device) && !route.endsWith("/ID");
    const QString name = isExact ? route : route.section(u'/', 0, 2) + "/ID";
    if (!request.path.startsWith("/api/") || !m_context.operations.find(name, Actor::Kind::Device))
        return false;

    Result<ops::Call> call = admit(request);
    if (call && !isExact)
        call->arguments.insert("id", route.section(u'/', 3));
    if (call)
        m_context.operations.call(name, *call, this, reply);
    else
        reply(call.error());
    return true;
}

std::shared_ptr<CommandAllowance> HttpApi::allowanceOf(const QString &deviceId)
{
    std::shared_ptr<CommandAllowance> &allowance = m_allowances[deviceId];
    if (!allowance)
        allowance = std::make_shared<CommandAllowance>();
    return allowance;
}

/// No operation, since whoever asks is nobody yet.
ops::Response HttpApi::pair(const http::Request &request)
{
    const QJsonDocument body = QJsonDocument::fromJson(request.body);
    if (!body["code"].isString())
        return Error{code::badRequest, R"(Send JSON with the pairing code: {"code": "...", "name": "..."}.)"};
    return ops::respond(m_context.access.pair(body["code"].toString(), body["name"].toString(), request.peer),
                        [](const Credentials &paired) {
                            return QJsonObject{{"deviceId", paired.device.id}, {"token", paired.token}};
                        });
}

Result<ops::Call> HttpApi::admit(const http::Request &request)
{
    const auto device = m_context.access.authenticate(request.bearerToken());
    if (!device)
        return device.error();
    // A flood must not keep a device from being revoked.
    const bool isFree = request.method == http::Method::Get || request.path.startsWith("/api/devices/");
    if (const Result<> allowed = isFree ? Result<>() : allowanceOf(device->id)->spend(); !allowed)
        return allowed.error();
    const QJsonObject arguments = argumentsIn(request);
    const bool hasId = !arguments["commandId"].isUndefined() && !arguments["commandId"].isNull() &&
                       arguments["commandId"] != "";
    const Result<QString> id = hasId ? readCommandId(arguments) : QString();
    if (!id)
        return id.error();
    // An Origin has been checked to be our own.
    const QUrl origin(QString::fromLatin1(request.headers.value("origin")));
    return ops::Call{.actor = device->actor(),
                     .arguments = arguments,
                     .id = *id,
                     .origin = origin.adjusted(QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment)};
}

} // namespace cr::web
