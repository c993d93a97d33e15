#include "frontends/web/DeviceApi.h"

#include "model/json/Json.h"
#include "services/access/network/PhoneAddress.h"
#include "services/access/pairing/Access.h"

namespace cr::web {
namespace {

Result<QJsonValue> pairDevice(const Api::Call &call, Access &access)
{
    if (!call.body["code"].isString())
        return Error{code::badRequest, R"(Send JSON with the pairing code: {"code": "...", "name": "..."}.)"};
    const auto paired =
        access.pair(call.body["code"].toString(), call.body["name"].toString(), call.request.peer);
    if (!paired)
        return paired.error();
    return QJsonValue(QJsonObject{{"deviceId", paired->device.id}, {"token", paired->token}});
}

} // namespace

void addDeviceRoutes(Api &api, const Services &services)
{
    using enum http::Method;
    Access &access = services.access;
    api.addOpen(Post, "/api/pair",
                [&access](const Api::Call &call) { call.reply(pairDevice(call, access)); });
    api.add(Post, "/api/move", [&access, &address = services.address](const Api::Call &call) {
        call.reply(QJsonValue(address.describePairing(access.issueMove(call.caller.id))));
    });
    api.add(Get, "/api/devices", [&access](const Api::Call &call) {
        const auto devices = access.devices();
        call.reply(devices ? Result<QJsonValue>(toJsonArray(*devices)) : devices.error());
    });
    api.add(Delete, "/api/devices/", [&access](const Api::Call &call) {
        call.finish(access.revoke(call.request.path.section(u'/', 3), call.caller.name));
    });
}

} // namespace cr::web
