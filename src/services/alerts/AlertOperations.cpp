#include "services/alerts/AlertOperations.h"

#include "base/Random.h"
#include "model/json/Json.h"
#include "services/alerts/Alerting.h"
#include "services/alerts/Muting.h"
#include "settings/SettingRules.h"

namespace cr {
namespace {

/// What a device may change, by its name in the API.
const QMap<QString, QString> &changeableSettings()
{
    static const QMap<QString, QString> names{{"quietHours", setting::quietHours},
                                              {"remindAfterMin", setting::remindAfter},
                                              {"ntfyEnabled", setting::ntfyEnabled}};
    return names;
}

QJsonObject describeAlerting(const Alerting &alerting, const Settings &settings, const Roster &roster,
                             const QUrl &pageUrl, const QString &deviceId)
{
    QJsonObject values;
    for (auto name = changeableSettings().begin(); name != changeableSettings().end(); ++name)
        values.insert(name.key(), settingRule(*name)->write(settings));
    QJsonArray projects;
    for (const QString &project : projectsToChooseFrom(settings, roster))
        projects.append(QJsonObject{{"name", project}, {"isMuted", isMuted(settings, project)}});
    return {
        {"secureUrl", pageUrl.scheme() == "https" ? pageUrl.toString(QUrl::FullyEncoded) : QString()},
        {"push", QJsonObject{{"endpoint", alerting.push.endpointOf(deviceId).toString(QUrl::FullyEncoded)},
                             {"problem", alerting.push.problemOf(deviceId)}}},
        {"ntfy", QJsonObject{{"url", alerting.ntfy.topicUrl()}, {"problem", alerting.ntfy.check().fix}}},
        {"settings", values},
        {"isQuietNow", isQuietAt(settings, systemTime())},
        {"projects", projects}};
}

ops::Response changeSetting(SettingsStore &settings, const QString &name, const QString &value)
{
    const Result<> changed = changeableSettings().contains(name)
                                 ? settings.set(changeableSettings()[name], value)
                                 : setMuted(settings, value, name == "mute");
    return ops::Response(changed).loggedAs(name + ": " + (value.isEmpty() ? QString("the default") : value));
}

void addPushOperations(ops::Table &table, WebPush &push, const std::function<QUrl()> &pageUrl)
{
    using namespace ops;
    using enum Effect;

    table.add({"GET /api/push", devices, None}, [&push](const Call &, const Reply &reply) {
        push.publicKey(replyWith(reply, asField("publicKey")));
    });
    // subscribe() says what is wrong with these, under the code that the protocol documents.
    const Parameter keys{.name = "keys", .isRequired = false, .type = Parameter::Type::Record};
    table.add({"POST /api/push", devices, Change, {maybe(text("endpoint")), keys}, "alerts"},
              [&push, pageUrl](const Call &call) {
                  const QJsonValue given = call.arguments["keys"];
                  const Subscription subscription{
                      QUrl(call.text("endpoint"), QUrl::StrictMode),
                      {fromBase64Url(given["p256dh"].toString()), fromBase64Url(given["auth"].toString())},
                      call.origin.isEmpty() ? pageUrl() : call.origin};
                  return Response(push.subscribe(call.actor.id, subscription)).loggedAs("Notifications on");
              });
    table.add({"DELETE /api/push", devices, Change, {}, "alerts"}, [&push](const Call &call) {
        return Response(push.unsubscribe(call.actor.id)).loggedAs("Notifications off");
    });
}

void addAlertTopics(ops::Table &table, Alerts &alerts)
{
    using namespace ops;

    table.add(Topic{"alert:raised", "alerts"});
    QObject::connect(&alerts, &Alerts::raised, &table, [&table](const QList<Alert> &raised) {
        for (const Alert &alert : raised)
            emit table.published("alert:raised", toJson(alert));
    });
    table.add(Topic{"alert:withdrawn", "alerts"});
    QObject::connect(&alerts, &Alerts::withdrawn, &table, [&table](const QString &id) {
        emit table.published("alert:withdrawn", QJsonObject{{"id", id}});
    });
    table.add({"alert:seen", devices, Effect::None, {reference("id"), maybe(flag("isPhone"))}},
              [&alerts](const Call &call) {
                  alerts.noteSighting(call.text("id"), call.actor.id, call.flag("isPhone"));
                  return Response();
              });
}

} // namespace

void addAlertOperations(ops::Table &table, Alerting &alerting, SettingsStore &settings, const Roster &roster,
                        const std::function<QUrl()> &pageUrl)
{
    using namespace ops;
    using enum Effect;

    table.add({"GET /api/alerts", users, None}, [&alerting, &settings, &roster, pageUrl](const Call &call) {
        return describeAlerting(alerting, settings.current(), roster, pageUrl(), call.actor.id);
    });
    const Parameter name = choice("name", changeableSettings().keys() + QStringList{"mute", "unmute"});
    const Parameter value{.name = "value", .maximum = 200, .type = Parameter::Type::Verbatim};
    table.add({"POST /api/alerts/settings", users, Change, {name, value}, "alerts"},
              [&settings](const Call &call) {
                  return changeSetting(settings, call.text("name"), call.text("value"));
              });
    table.add({"POST /api/alerts/test", users, Change, {}, "alerts"}, [&alerting](const Call &) {
        alerting.alerts.raiseTest();
        return Response().loggedAs("A test alert");
    });

    table.add({"alerts", desk, None}, [&alerting](const Call &) {
        return QJsonObject{{"pushDevices", alerting.push.deviceCount()},
                           {"ntfyUrl", alerting.ntfy.topicUrl()},
                           {"checks", toJsonArray(alerting.checks())}};
    });
    table.add(
        {"alerts-new-topic", desk, Change, {}, "alerts"}, [&ntfy = alerting.ntfy](const Call &) -> Response {
            if (!ntfy.isEnabled())
                return Error{code::unavailable,
                             "ntfy is off; switch it on in the settings window, or set NTFY_ENABLED=true."};
            ntfy.renewTopic();
            return Response().loggedAs("A new ntfy topic");
        });
    addPushOperations(table, alerting.push, pageUrl);
    addAlertTopics(table, alerting.alerts);

    table.add(Topic{"alerts:changed", "lists"});
    const auto publishChange = [&table] { emit table.published("alerts:changed", QJsonObject()); };
    QObject::connect(&settings, &SettingsStore::changed, &table, publishChange);
    QObject::connect(&alerting.ntfy, &Ntfy::changed, &table, publishChange);
}

} // namespace cr
