#include "services/review/verify/VerifyOperations.h"

#include "base/Clock.h"
#include "model/json/Json.h"
#include "services/review/verify/Verifier.h"

namespace cr {
namespace {

QJsonObject checkToJson(const Verifier::ChatCheck &check)
{
    return {{"command", check.stored.command},
            {"isAutomatic", check.stored.isAutomatic},
            {"automaticWarning", "This runs the agent's code on the computer, outside Cursor's sandbox, each "
                                 "time that an agent finishes here, and without asking."},
            {"isRunning", check.isRunning},
            {"canSendEvidence", check.canSendEvidence},
            {"verdict", check.latest ? QJsonValue(toJson(*check.latest)) : QJsonValue()}};
}

QJsonValue verdictsToJson(const Verifier &verifier)
{
    QJsonObject lines;
    for (const QString &chatId : verifier.chatsWithVerdicts()) {
        const auto verdict = verifier.latest(chatId);
        if (verdict && !verdict->isOutdated && verdict->ending != Verification::Ending::Cancelled)
            lines.insert(chatId, QJsonObject{{"status", verdict->status()},
                                             {"summary", verdict->summary()},
                                             {"at", toIsoTime(verdict->beganAt)}});
    }
    for (const QString &chatId : verifier.chatsBeingVerified())
        lines.insert(chatId, QJsonObject{{"status", "RUNNING"}, {"summary", Verifier::tr("Verifying…")}});
    return lines;
}

ops::Response setCheckCommand(Verifier &verifier, const ops::Call &call)
{
    return ops::respond(
        verifier.setCommand(call.chatId(), {call.text("command"), call.flag("isAutomatic")}),
        [&call](const CheckCommand &stored) {
            const QString when = stored.isAutomatic ? QString("At each finish: ") : QString("On request: ");
            return ops::Response().loggedAs(
                when + (stored.command.isEmpty() ? QString("nothing") : stored.command), call.chatId());
        });
}

} // namespace

void addVerifyOperations(ops::Table &table, Verifier &verifier)
{
    using namespace ops;
    using enum Effect;

    table.add({"GET /api/verify", users, None, {chatId()}},
              [&verifier](const Call &call, const Reply &reply) {
                  verifier.checkOf(call.chatId(), replyWith(reply, checkToJson));
              });
    table.add({"POST /api/verify", users, Change, {chatId(), maybe(text("command"))}, "start_check"},
              [&verifier](const Call &call) {
                  return Response(verifier.verify(call.chatId(), call.text("command"), call.actor))
                      .loggedAs(call.text("command"), call.chatId());
              });
    table.add({"POST /api/verify/command",
               users,
               Change,
               {chatId(), text("command"), maybe(flag("isAutomatic"))},
               "check"},
              [&verifier](const Call &call) { return setCheckCommand(verifier, call); });
    table.add({"POST /api/verify/cancel", users, Change, {chatId()}, "cancel_check"},
              [&verifier](const Call &call) {
                  return Response(verifier.cancel(call.chatId())).loggedAs({}, call.chatId());
              });
    table.add({"POST /api/verify/evidence", users, Change, {chatId()}, "send_evidence"},
              [&verifier](const Call &call, const Reply &reply) {
                  verifier.sendEvidence(call.chatId(), call.actor,
                                        [reply, chatId = call.chatId()](const Result<> &taken) {
                                            reply(Response(taken).loggedAs({}, chatId));
                                        });
              });

    table.add(Topic{"verify:state", "verdicts", [&verifier] { return verdictsToJson(verifier); }});
    QObject::connect(&verifier, &Verifier::changed, &table,
                     [&table, &verifier] { emit table.published("verify:state", verdictsToJson(verifier)); });
}

} // namespace cr
