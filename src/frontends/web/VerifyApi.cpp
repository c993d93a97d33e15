#include "frontends/web/VerifyApi.h"

#include "model/Command.h"
#include "services/review/verify/Verifier.h"

namespace cr::web {

void addVerifyRoutes(Api &api, Verifier &verifier)
{
    using enum http::Method;
    const auto orderOf = [](const Api::Call &call) {
        return Verifier::VerifyRequest{call.body["chatId"].toString(), call.caller.name, call.caller.id};
    };
    api.add(Get, "/api/verify", [&verifier](const Api::Call &call) {
        const auto described = verifier.describe(call.query("chatId"));
        call.reply(described ? Result<QJsonValue>(*described) : described.error());
    });
    api.add(Post, "/api/verify", [&verifier, orderOf](const Api::Call &call) {
        call.finish(verifier.verify(orderOf(call), call.body["command"].toString()));
    });
    api.add(Post, "/api/verify/command", [&verifier, orderOf](const Api::Call &call) {
        call.finish(call.body["command"].isString()
                        ? verifier.setCommand(orderOf(call), {call.body["command"].toString(),
                                                              call.body["isAutomatic"].toBool()})
                        : Error{code::badRequest, R"(Send "chatId" and "command", which may be empty.)"});
    });
    api.add(Post, "/api/verify/evidence", [&verifier, orderOf](const Api::Call &call) {
        call.finish(verifier.sendEvidence(orderOf(call)));
    });
}

} // namespace cr::web
