#include "frontends/web/Api.h"

#include "hub/Outbox.h"
#include "libs/llm/CompletionRequest.h"
#include "services/access/pairing/Access.h"
#include "services/alerts/routes/Subscriptions.h"
#include "services/operators/Operator.h"

#include <QJsonArray>

#include <algorithm>

namespace cr::web {
namespace {

http::Response responseFor(const Result<QJsonValue> &result)
{
    static const QHash<QString, int> statuses{
        {code::badRequest, 400},     {code::badSubscription, 400}, {"bad_setting", 400},
        {code::badCode, 401},        {code::notPaired, 401},       {code::paused, 403},
        {code::unknownChat, 404},    {code::unavailable, 409},     {code::unknownDevice, 404},
        {code::tooManyGuesses, 429}, {code::tooManyCommands, 429}, {code::unknownOperator, 404},
        {code::operatorLimit, 409},  {code::inProgress, 409},      {code::noChat, 409},
        {code::noModel, 409},        {code::unknownWindow, 404},   {code::unsupported, 409},
        {code::modelFailed, 502},    {code::stale, 409},           {code::blocked, 403},
        {code::ambiguous, 409}};
    if (!result)
        return http::Response::failure(statuses.value(result.error().code, 500), result.error());
    return http::Response::json(result->isArray() ? QJsonDocument(result->toArray())
                                                  : QJsonDocument(result->toObject()));
}

} // namespace

void Api::Call::finish(const Result<> &result) const
{
    reply(result ? Result<QJsonValue>(QJsonObject{{"ok", true}}) : result.error());
}

void Api::add(http::Method method, const QString &path, Route route)
{
    m_entries.append({method, path, std::move(route)});
}

void Api::addOpen(http::Method method, const QString &path, Route route)
{
    m_entries.append({method, path, std::move(route), true});
}

bool Api::answer(const http::Request &request, const http::Respond &respond)
{
    const auto entry = std::ranges::find_if(m_entries, [&request](const Entry &one) {
        return one.method == request.method &&
               (one.path.endsWith(u'/') ? request.path.startsWith(one.path) : request.path == one.path);
    });
    if (entry == m_entries.end())
        return false;
    const auto reply = [respond](const Result<QJsonValue> &result) { respond(responseFor(result)); };
    if (const Result<Device> caller = entry->isOpen ? Device() : admit(request))
        entry->route({request, *caller, QJsonDocument::fromJson(request.body).object(), reply});
    else
        reply(caller.error());
    return true;
}

std::shared_ptr<CommandAllowance> Api::allowanceOf(const QString &deviceId)
{
    std::shared_ptr<CommandAllowance> &allowance = m_allowances[deviceId];
    if (!allowance)
        allowance = std::make_shared<CommandAllowance>();
    return allowance;
}

Result<Device> Api::admit(const http::Request &request)
{
    auto device = m_access.authenticate(request.bearerToken());
    if (!device || request.method != http::Method::Post)
        return device;
    const Result<> allowed = allowanceOf(device->id)->spend();
    return allowed ? device : allowed.error();
}

} // namespace cr::web
