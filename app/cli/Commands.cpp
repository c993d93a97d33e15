#include "app/cli/Commands.h"

#include "app/Relay.h"
#include "app/cli/Output.h"
#include "frontends/control/ControlClient.h"
#include "model/json/Json.h"
#include "platform/Console.h"
#include "platform/ShutdownSignal.h"
#include "settings/UnknownSettings.h"
#include "storage/DataDir.h"

#include <QCoreApplication>
#include <QDir>

namespace cr::cli {
namespace {

Result<QJsonValue> ask(const QJsonObject &request)
{
    return control::askInstance(dataDirFrom(QProcessEnvironment::systemEnvironment()), request);
}

Result<> print(const Result<QJsonValue> &answer, QString (*format)(const QJsonValue &))
{
    if (!answer)
        return answer.error();
    console::printLine(format(*answer));
    return {};
}

void greet(Relay &relay)
{
    const PhoneAddress &address = relay.address();
    console::printLine(formatPairing(address.describePairing(relay.access().issueCode())));
    QList<Check> amiss = relay.https().checks();
    amiss.removeIf([](const Check &check) { return check.state == Check::State::Works; });
    if (!amiss.isEmpty())
        console::printLine(formatChecks(toJsonArray(amiss)));
    console::printLine(
        (address.isSecure() ? QString() : QString("Plain HTTP is for networks that you trust. ")) +
        "Press Ctrl+C to stop.\n");
}

} // namespace

Result<> serve()
{
    quitOnShutdownSignal();
    const QString dotEnvPath = QDir::current().filePath(".env");
    const auto settings = SettingsStore::load(QProcessEnvironment::systemEnvironment(), dotEnvPath);
    if (!settings)
        return settings.error();
    for (const QString &sentence :
         unknownSettingsIn(dotEnvPath, SettingsFileUse::Shared) +
             unknownSettingsIn(settingsFilePath((*settings)->current().dataDir), SettingsFileUse::OursAlone))
        console::printErrorLine(sentence);
    // With a terminal to say it in, it is better not to start than to start otherwise than was asked.
    if (auto found = (*settings)->checkFiles(); !found)
        return found;
    if (const auto script = cursor::PageScript::load((*settings)->current().selectorsPath); !script)
        return script.error();
    auto lock = lockDataDir((*settings)->current().dataDir);
    if (!lock)
        return lock.error();
    const auto relay = Relay::start(std::move(*lock), **settings);
    if (!relay)
        return relay.error();
    if (auto listening = (*relay)->listen(); !listening)
        return listening;

    (*relay)->whenAddressIsKnown([&running = **relay] { greet(running); });
    QCoreApplication::exec();
    return {};
}

Result<> pair(bool asJson)
{
    return print(ask({{"command", "pair"}}), asJson ? formatJson : formatPairing);
}

Result<> listDevices(bool asJson)
{
    return print(ask({{"command", "GET /api/devices"}}), asJson ? formatJson : formatDevices);
}

Result<> renameDevice(const QString &id, const QString &name)
{
    return print(ask({{"command", "POST /api/device/name"}, {"id", id}, {"name", name}}),
                 [](const QJsonValue &) { return QString("Renamed."); });
}

Result<> revokeDevice(const QString &id)
{
    return print(ask({{"command", "DELETE /api/devices/ID"}, {"id", id}}),
                 [](const QJsonValue &) { return QString("Revoked. That device is cut off."); });
}

Result<> showAlerts(bool asJson)
{
    return print(ask({{"command", "alerts"}}), asJson ? formatJson : formatAlerts);
}

Result<> testAlerts()
{
    return print(ask({{"command", "POST /api/alerts/test"}}), [](const QJsonValue &) {
        return QString(
            "A test alert is on its way. If it does not come, see why with: cursor-remote-cli alerts");
    });
}

Result<> renewNtfyTopic()
{
    return print(ask({{"command", "alerts-new-topic"}}), [](const QJsonValue &) {
        return QString("Making a new topic. To see it, run: cursor-remote-cli alerts");
    });
}

Result<> telegramToken(bool asJson)
{
    return print(ask({{"command", "telegram-token"}}), asJson ? formatJson : formatInvitation);
}

Result<> listTelegramUsers(bool asJson)
{
    return print(ask({{"command", "telegram-users"}}), asJson ? formatJson : formatTelegramUsers);
}

Result<> removeTelegramUser(const QString &id)
{
    return print(ask({{"command", "telegram-remove"}, {"id", id}}),
                 [](const QJsonValue &) { return QString("Removed. That user is cut off."); });
}

Result<> status(bool asJson)
{
    const auto answer = ask({{"command", "status"}});
    if (asJson && !answer && answer.error().code == control::noInstance)
        console::printLine(formatJson(QJsonObject{{"running", false}}));
    return print(answer, asJson ? formatJson : formatStatus);
}

Result<> doctor(bool asJson)
{
    const auto answer = ask({{"command", "doctor"}});
    QJsonArray checks = answer ? answer->toArray() : QJsonArray();
    checks.prepend(toJson(answer ? Check{"relay"}
                                 : Check{"relay", Check::State::Unavailable,
                                         "The other checks need it running.", answer.error().message}));
    console::printLine(asJson ? formatJson(checks) : formatChecks(checks));
    const auto isUnavailable = [](const QJsonValue &check) {
        return check["state"].toString() == nameOf(Check::State::Unavailable);
    };
    if (std::any_of(checks.constBegin(), checks.constEnd(), isUnavailable))
        return Error{"unhealthy", "Something is unavailable; its fix is listed with it."};
    return {};
}

} // namespace cr::cli
