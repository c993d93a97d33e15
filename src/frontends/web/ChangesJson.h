#pragma once

#include "services/review/changes/Review.h"

#include <QJsonValue>

// Changes as docs/protocol.md spells them.
namespace cr::web {

QJsonValue changesToJson(const Review::Changes &changes);
QJsonValue diffToJson(const workspace::FileDiff &diff);

} // namespace cr::web
