#include "sources/cursor/hooks/HookProtocol.h"

#include "base/Clock.h"
#include "platform/LocalSocketName.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>

#include <algorithm>

namespace cr::cursor::hook_protocol {
namespace {

/// Without what the app has no use for, and what is too large to show.
QJsonObject trimmed(QJsonObject payload)
{
    constexpr qsizetype maxFieldLength = 500'000;
    QJsonObject arguments = payload.value("tool_input").toObject();
    arguments.remove("content");
    payload.insert("tool_input", arguments);
    for (const char *name : {"user_email", "content", "attachments"})
        payload.remove(QLatin1String(name));
    for (const char *name : {"tool_input", "tool_output", "edits"}) {
        const QJsonArray field{payload.value(QLatin1String(name))};
        if (QJsonDocument(field).toJson(QJsonDocument::Compact).size() > maxFieldLength)
            payload.remove(QLatin1String(name));
    }
    return payload;
}

} // namespace

QString socketName(const QString &dataDir)
{
    return localSocketName(dataDir) + "-hook";
}

QString markerFolder(const QString &dataDir)
{
    return dataDir + "/held-hooks";
}

QString markerPrefix(const QString &chatId, bool isOfSubagent)
{
    const QByteArray hash = QCryptographicHash::hash(chatId.toUtf8(), QCryptographicHash::Sha256);
    return QString::fromLatin1(hash.left(12).toHex()) + (isOfSubagent ? u'-' : u'.');
}

QString markerPath(const QString &dataDir, const HookCall &call)
{
    return markerFolder(dataDir) + u'/' + markerPrefix(call.event.chatId, call.event.isOfSubagent()) +
           QString::fromLatin1(call.id.toUtf8().toHex());
}

QString asksAllPath(const QString &dataDir)
{
    return dataDir + "/hook-asks-all";
}

QJsonObject callToJson(const HookCall &call, QJsonObject payload)
{
    return {{"id", call.id},
            {"payload", trimmed(std::move(payload))},
            {"level", static_cast<int>(call.risk.level)},
            {"reason", call.risk.reason},
            {"startedAt", toIsoTime(call.startedAt)},
            {"isUserHook", call.isUserHook},
            {"wslDistribution", call.wslDistribution},
            {"canWait", call.canWait},
            {"isRepeat", call.isRepeat}};
}

HookCall callFromJson(const QJsonObject &json)
{
    const int level = std::clamp(json["level"].toInt(), 0, static_cast<int>(Risk::Level::Block));
    return {.id = json["id"].toString(),
            .event = HookEvent::fromPayload(json["payload"].toObject()),
            .risk = {static_cast<Risk::Level>(level), json["reason"].toString()},
            .startedAt = fromIsoTime(json["startedAt"].toString()),
            .isUserHook = json["isUserHook"].toBool(),
            .wslDistribution = json["wslDistribution"].toString(),
            .canWait = json["canWait"].toBool(),
            .isRepeat = json["isRepeat"].toBool()};
}

void send(QLocalSocket &socket, const QJsonObject &message)
{
    socket.write(QJsonDocument(message).toJson(QJsonDocument::Compact) + '\n');
    socket.flush();
}

} // namespace cr::cursor::hook_protocol
