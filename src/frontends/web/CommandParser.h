#pragma once

#include "model/Command.h"

#include <QJsonObject>

namespace cr::web {

class ClientView;

/// The payload's `commandId`, if it has a usable one.
Result<QString> readCommandId(const QJsonValue &payload);

/// An error if a field that we know has the wrong type: a bad target must not fall back to the default one.
Result<> checkFields(const QJsonObject &payload);

/// A `command:` event as a command for the hub, without its id and actor. What it leaves out is taken from
/// what the client was shown.
Result<Command> readCommand(const QString &event, const QJsonObject &payload, const ClientView &view);

/// A `command:result`.
QJsonObject resultToJson(const QJsonValue &commandId, const Outcome &outcome);

} // namespace cr::web
