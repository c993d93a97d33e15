#include "frontends/web/AlertApi.h"

#include "base/Random.h"
#include "frontends/web/CommandParser.h"
#include "hub/Hub.h"
#include "services/access/network/PhoneAddress.h"
#include "services/alerts/Alerting.h"
#include "services/alerts/Muting.h"

#include <QJsonArray>

namespace cr::web {
namespace {

constexpr std::chrono::seconds maxAnswerWait{45};
constexpr qsizetype maxValueLength = 200;

/// What a device may change, by its name in the API.
const QMap<QString, QString> &changeableSettings()
{
    static const QMap<QString, QString> names{{"quietHours", setting::quietHours},
                                              {"remindAfterMin", setting::remindAfter},
                                              {"ntfyEnabled", setting::ntfyEnabled}};
    return names;
}

QJsonValue describeAlerting(const Services &services, const QString &deviceId)
{
    const Settings &settings = services.settings.current();
    const auto &[finishes, alerts, push, ntfy] = services.alerting;
    QJsonObject values;
    for (auto name = changeableSettings().begin(); name != changeableSettings().end(); ++name)
        values.insert(name.key(), settingRule(*name)->write(settings));
    QJsonArray projects;
    for (const QString &project : projectsToChooseFrom(settings, services.hub.roster))
        projects.append(QJsonObject{{"name", project}, {"isMuted", isMuted(settings, project)}});
    return QJsonObject{
        {"secureUrl",
         services.address.isSecure() ? services.address.url().toString(QUrl::FullyEncoded) : QString()},
        {"push", QJsonObject{{"endpoint", push.endpointOf(deviceId).toString(QUrl::FullyEncoded)},
                             {"problem", push.problemOf(deviceId)}}},
        {"ntfy", QJsonObject{{"url", ntfy.topicUrl()}, {"problem", ntfy.check().fix}}},
        {"settings", values},
        {"isQuietNow", isQuietAt(settings, systemTime())},
        {"projects", projects}};
}

Result<> changeSetting(const QJsonObject &body, SettingsStore &settings)
{
    const QString name = body["name"].toString();
    const QString value = body["value"].toString();
    if (!body["value"].isString() || value.size() > maxValueLength)
        return Error{code::badRequest, R"("value" must be a string of at most 200 characters.)"};
    if (name == "mute" || name == "unmute")
        return setMuted(settings, value, name == "mute");
    if (!changeableSettings().contains(name))
        return Error{code::badRequest,
                     R"("name" must be quietHours, remindAfterMin, ntfyEnabled, mute or unmute.)"};
    return settings.set(changeableSettings()[name], value);
}

Subscription subscriptionIn(const Api::Call &call, const PhoneAddress &address)
{
    const QJsonValue keys = call.body["keys"];
    // An Origin has been checked to be our own.
    const QUrl origin(QString::fromLatin1(call.request.headers.value("origin")));
    return {QUrl(call.body["endpoint"].toString(), QUrl::StrictMode),
            {fromBase64Url(keys["p256dh"].toString()), fromBase64Url(keys["auth"].toString())},
            origin.isEmpty() ? address.url()
                             : origin.adjusted(QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment)};
}

/// Replies with the command's first outcome.
void answerRequest(const Api::Call &call, Outbox &outbox)
{
    const auto commandId = readCommandId(call.body);
    const QString type = call.body["type"].toString();
    if (!commandId || !call.body["selectorPath"].isString() || (type != "approve" && type != "reject")) {
        call.reply(
            Error{code::badRequest, R"(Send "commandId", "selectorPath", and "type" as approve or reject.)"});
        return;
    }
    auto *waiting = new QObject(&outbox);
    const auto settle = [waiting, reply = call.reply, id = *commandId](const Outcome &outcome) {
        waiting->deleteLater();
        reply(QJsonValue(resultToJson(id, outcome)));
    };
    QObject::connect(
        &outbox, &Outbox::outcome, waiting,
        [&outbox, waiting, settle, id = *commandId](const QString &settledId, const Outcome &outcome) {
            if (settledId != id)
                return;
            outbox.disconnect(waiting);
            settle(outcome);
        });
    QTimer::singleShot(maxAnswerWait, waiting, [settle] {
        settle({false, code::notConfirmed, "Cursor has not reacted. Check the chat before you try again."});
    });
    const auto intent = type == "approve" ? Answer::Intent::Approve : Answer::Intent::Reject;
    outbox.submit({.id = *commandId,
                   .actor = call.caller.name,
                   .what = Answer{call.body["selectorPath"].toString(), intent},
                   .actorId = call.caller.id});
}

} // namespace

void addAlertRoutes(Api &api, const Services &services)
{
    using enum http::Method;
    WebPush &push = services.alerting.push;
    api.add(Get, "/api/alerts",
            [services](const Api::Call &call) { call.reply(describeAlerting(services, call.caller.id)); });
    api.add(Post, "/api/alerts/settings", [&settings = services.settings](const Api::Call &call) {
        call.finish(changeSetting(call.body, settings));
    });
    api.add(Post, "/api/alerts/test", [&alerts = services.alerting.alerts](const Api::Call &call) {
        alerts.raiseTest();
        call.finish({});
    });
    api.add(Get, "/api/push", [&push](const Api::Call &call) {
        push.publicKey([reply = call.reply](const Result<QString> &key) {
            reply(key ? Result<QJsonValue>(QJsonObject{{"publicKey", *key}}) : key.error());
        });
    });
    api.add(Post, "/api/push", [&push, &address = services.address](const Api::Call &call) {
        call.finish(push.subscribe(call.caller.id, subscriptionIn(call, address)));
    });
    api.add(Delete, "/api/push",
            [&push](const Api::Call &call) { call.finish(push.unsubscribe(call.caller.id)); });
    api.add(Post, "/api/answer",
            [&outbox = services.hub.outbox](const Api::Call &call) { answerRequest(call, outbox); });
}

} // namespace cr::web
