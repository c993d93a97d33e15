#pragma once

#include "services/patrol/Team.h"

#include <QJsonObject>

namespace cr::patrol {

/// What docs/protocol.md calls a team. One that is off has only its names.
QJsonObject overviewOf(const Team &team);

} // namespace cr::patrol
