#pragma once

#include "model/Command.h"

#include <QJsonObject>

namespace cr::web {

/// The payload's `commandId`, if it has a usable one.
Result<QString> readCommandId(const QJsonValue &payload);

/// A `command:` event as a command for the hub, without its id and actor. `shownChatId` is the target of
/// one that needs a chat and names none.
Result<Command> readCommand(const QString &event, const QJsonObject &payload, const QString &shownChatId);

/// An optional string field; empty if it is absent.
Result<QString> readOptionalText(const QJsonObject &payload, const QString &field);

} // namespace cr::web
