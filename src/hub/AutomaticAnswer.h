#pragma once

#include <QString>

// An answer that no user has chosen must be the first that its request ever gets. So it has a command id of
// the request's own, which any other answer uses up, and it is dropped if the request is listed again while
// it waits for its lane.
namespace cr {

inline constexpr QStringView automaticAnswerPrefix = u"automatic:";

inline QString automaticAnswerId(const QString &requestId)
{
    return automaticAnswerPrefix.toString() + requestId;
}

} // namespace cr
