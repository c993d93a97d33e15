#pragma once

#include "frontends/web/Api.h"

namespace cr::web {

/// A callback that replies to the call with the converted value, or with the error.
template <typename Value, typename Convert>
auto replyThrough(const Api::Call &call, Convert convert)
{
    return [reply = call.reply, convert](const Result<Value> &value) {
        reply(value ? Result<QJsonValue>(convert(*value)) : value.error());
    };
}

/// The same, with an object whose only field holds the text.
inline auto replyAs(const QString &field, const Api::Call &call)
{
    return replyThrough<QString>(call, [field](const QString &text) { return QJsonObject{{field, text}}; });
}

} // namespace cr::web
