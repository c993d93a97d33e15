#pragma once

#include "model/HookEvent.h"

#include <QLocalSocket>

#include <chrono>

// What a hook process and the app say to each other over an owner-only socket, one line of JSON at a time:
//
//   hook: the call
//   app:  {wait}, again every few seconds for as long as it holds the call
//   app:  {reply}
//   hook: {printed} once Cursor has had time to read it, or {withdrawn} if it printed no reply of the app's
namespace cr::cursor::hook_protocol {

inline constexpr std::chrono::seconds heartbeatInterval{5};
inline constexpr qint64 maxLineBytes = 8'000'000;

QString socketName(const QString &dataDir);
/// A held hook keeps a file here, which the chat's next prompt or stop deletes.
QString markerFolder(const QString &dataDir);
/// This file is there if the app last ran with `HOOK_ASKS=all`.
QString asksAllPath(const QString &dataDir);

QJsonObject callToJson(const HookCall &call, QJsonObject payload);
HookCall callFromJson(const QJsonObject &json);

void send(QLocalSocket &socket, const QJsonObject &message);

} // namespace cr::cursor::hook_protocol
