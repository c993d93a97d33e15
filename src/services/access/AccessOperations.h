#pragma once

#include "ops/Table.h"

namespace cr {

class Access;
class PhoneAddress;
class TelegramBot;
class TelegramUsers;

void addDeviceOperations(ops::Table &table, Access &access, PhoneAddress &address);
/// The payload of `address:changed`.
QJsonObject describeMove(const QUrl &url, bool isOldStillServed);
void addTelegramUserOperations(ops::Table &table, TelegramUsers &telegramUsers, TelegramBot &bot);

} // namespace cr
