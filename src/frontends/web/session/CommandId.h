#pragma once

#include "base/Result.h"

#include <QJsonValue>

namespace cr::web {

/// The payload's `commandId`, if it has a usable one.
inline Result<QString> readCommandId(const QJsonValue &payload)
{
    const QString id = payload["commandId"].toString();
    if (id.isEmpty() || id.size() > 128 || !id.isValidUtf16() || id.contains(QChar::Null))
        return Error{code::badRequest,
                     R"(The command needs a "commandId": a string of 1 to 128 characters.)"};
    return id;
}

} // namespace cr::web
