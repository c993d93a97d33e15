#pragma once

#include "model/Chat.h"
#include "model/ChatSource.h"

#include <QJsonObject>

namespace cr {
class Roster;
}

// The commands that only read. They are not stored, so repeating one reads again.
namespace cr::web {

bool isQuery(const QString &event);

/// Calls `reply` once, with the result's `data`.
void runQuery(const QString &event, const QJsonObject &payload, const Place &place, const Roster &roster,
              const std::function<void(Result<QJsonValue>)> &reply);

/// For a command that fills in a part of the state: that part, to go with its result. Otherwise null.
QJsonValue dataFilledBy(const QString &event, const Chat *chat);

} // namespace cr::web
