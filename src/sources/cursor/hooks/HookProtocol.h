#pragma once

#include "model/HookEvent.h"

#include <QLocalSocket>

#include <chrono>

// What a hook process and the app say to each other over an owner-only socket, one line of JSON at a time:
//
//   hook: the call
//   app:  {wait}, again every few seconds for as long as it holds the call
//   app:  {reply}
//   hook: {withdrawn}, if it prints no reply of the app's
//   hook: {printed}, with what it has printed
//
// A hook that is held, or has something to say, also keeps a marker file. The chat's next prompt or stop
// deletes it, to say that a reply would come too late. The hook deletes it as its very last act, so a marker
// that is left means that the hook was killed and Cursor has ignored its output.
namespace cr::cursor::hook_protocol {

inline constexpr std::chrono::seconds heartbeatInterval{5};
inline constexpr qint64 maxLineBytes = 8'000'000;

QString socketName(const QString &dataDir);
QString markerFolder(const QString &dataDir);
/// Begins the name of each marker of a chat's own agent, or of its subagents. The call's id follows.
QString markerPrefix(const QString &chatId, bool isOfSubagent);
QString markerPath(const QString &dataDir, const HookCall &call);
/// This file is there if the app last ran with `HOOK_ASKS=all`.
QString asksAllPath(const QString &dataDir);

QJsonObject callToJson(const HookCall &call, QJsonObject payload);
HookCall callFromJson(const QJsonObject &json);

void send(QLocalSocket &socket, const QJsonObject &message);

} // namespace cr::cursor::hook_protocol
