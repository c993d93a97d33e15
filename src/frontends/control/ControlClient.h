#pragma once

#include "base/Result.h"

#include <QJsonObject>

namespace cr::control {

inline constexpr char noInstance[] = "no_instance";

/// Sends one request to the instance that owns `dataDir`. It blocks, so it is for the CLI alone.
Result<QJsonValue> askInstance(const QString &dataDir, const QJsonObject &request);

} // namespace cr::control
