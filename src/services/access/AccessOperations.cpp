#include "services/access/AccessOperations.h"

#include "model/json/Json.h"
#include "services/access/network/PhoneAddress.h"
#include "services/access/pairing/Access.h"
#include "services/access/pairing/TelegramBot.h"
#include "services/access/pairing/TelegramUsers.h"

namespace cr {
namespace {

ops::Response inviteToTelegram(const TelegramUsers &telegramUsers, TelegramBot &bot)
{
    if (bot.checks().isEmpty())
        return Error{code::unavailable, "The Telegram bot is off; switch it on in the settings window, or "
                                        "set TELEGRAM_ENABLED=true and TELEGRAM_BOT_TOKEN."};
    if (telegramUsers.isFixedBySetting())
        return Error{
            code::unsupported,
            "TELEGRAM_ALLOWED_USERS is set, so no token would admit anyone; add the user's id there."};
    const TelegramBot::Invitation invitation = bot.invite();
    return QJsonObject{{"token", invitation.token.text},
                       {"expiresAt", toIsoTime(invitation.token.expiresAt)},
                       {"url", invitation.privateUrl},
                       {"groupUrl", invitation.groupUrl}};
}

} // namespace

void addDeviceOperations(ops::Table &table, Access &access, PhoneAddress &address)
{
    using namespace ops;

    // A code changes nothing until it is redeemed, which is logged.
    table.add({"pair", desk, Effect::None},
              [&access, &address](const Call &) { return address.describePairing(access.issueCode()); });
    table.add(
        {"POST /api/move", devices, Effect::Change, {}, "move_code", Operation::Exception::RefusesRepeats},
        [&access, &address](const Call &call) {
            return address.describePairing(access.issueMove(call.actor.id));
        });
    table.add({"GET /api/devices", users, Effect::None}, [&access](const Call &) {
        return respond(access.devices(), [](const QList<Device> &all) { return toJsonArray(all); });
    });
    table.add({"DELETE /api/devices/ID",
               users,
               Effect::Change,
               {text("id")},
               "revoke",
               Operation::Exception::WorksWhilePaused},
              [&access](const Call &call) {
                  return respond(access.revoke(call.text("id")),
                                 [](const Device &device) { return Response().loggedAs(device.name); });
              });

    table.add(
        {"POST /api/device/name", users, Effect::Change, {text("id"), text("name")}, "rename"},
        [&access](const Call &call) {
            return Response(access.rename(call.text("id"), call.text("name"))).loggedAs(call.text("name"));
        });

    table.add(Topic{"devices:changed", "lists"});
    QObject::connect(&access, &Access::devicesChanged, &table,
                     [&table] { emit table.published("devices:changed", QJsonObject()); });
    table.add(Topic{"device:paired"});
    QObject::connect(&access, &Access::paired, &table, [&table](const Device &device) {
        emit table.published("device:paired", QJsonObject{{"id", device.id}, {"name", device.name}});
    });
    table.add(Topic{"address:changed"});
    QObject::connect(&address, &PhoneAddress::moved, &table,
                     [&table](const QUrl &url, bool isOldStillServed) {
                         emit table.published("address:changed", describeMove(url, isOldStillServed));
                     });
}

QJsonObject describeMove(const QUrl &url, bool isOldStillServed)
{
    QJsonObject move{{"url", url.toString(QUrl::FullyEncoded)}};
    if (isOldStillServed)
        move.insert("isOldStillServed", true);
    return move;
}

void addTelegramUserOperations(ops::Table &table, TelegramUsers &telegramUsers, TelegramBot &bot)
{
    using namespace ops;

    table.add({"telegram-token", desk, Effect::None},
              [&telegramUsers, &bot](const Call &) { return inviteToTelegram(telegramUsers, bot); });
    table.add({"telegram-users", desk, Effect::None},
              [&telegramUsers](const Call &) { return toJsonArray(telegramUsers.all()); });
    table.add({"telegram-remove", desk, Effect::Change, {text("id")}, "revoke"},
              [&telegramUsers](const Call &call) {
                  return respond(telegramUsers.remove(call.text("id").toLongLong()),
                                 [](const TelegramUser &user) { return Response().loggedAs(user.name); });
              });
}

} // namespace cr
