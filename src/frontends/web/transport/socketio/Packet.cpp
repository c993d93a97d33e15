#include "frontends/web/transport/socketio/Packet.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace cr::socketio {
namespace {

bool hasValidData(const Packet &packet)
{
    switch (packet.type) {
    case Packet::Type::Connect:
        return packet.data.isNull() || packet.data.isObject();
    case Packet::Type::Disconnect:
        return packet.data.isNull();
    case Packet::Type::Event:
        return packet.data.isArray() && packet.data.toArray().at(0).isString();
    case Packet::Type::Ack:
        return packet.data.isArray() && packet.ackId;
    case Packet::Type::ConnectError:
        break;
    }
    return packet.data.isObject();
}

} // namespace

std::optional<Packet> Packet::parse(const QString &text)
{
    static const QRegularExpression head(R"(\A([0-4])(?:(/[^,]{0,200})(?:,|\z))?([0-9]{1,15})?)");
    const auto match = head.match(text);
    if (!match.hasMatch())
        return std::nullopt;

    Packet packet{static_cast<Type>(match.captured(1).toInt())};
    if (match.captured(2) != u'/')
        packet.nameSpace = match.captured(2);
    if (match.capturedLength(3) > 0)
        packet.ackId = match.captured(3).toLongLong();
    if (match.capturedEnd() < text.size()) {
        const QJsonDocument json =
            QJsonDocument::fromJson(QStringView(text).mid(match.capturedEnd()).toUtf8());
        if (json.isNull())
            return std::nullopt;
        packet.data = json.isArray() ? QJsonValue(json.array()) : QJsonValue(json.object());
    }
    return hasValidData(packet) ? std::optional(packet) : std::nullopt;
}

QString Packet::toText() const
{
    QString text = QString::number(static_cast<int>(type));
    if (!nameSpace.isEmpty())
        text += nameSpace + u',';
    if (ackId)
        text += QString::number(*ackId);
    if (data.isNull())
        return text;
    const QJsonDocument json =
        data.isArray() ? QJsonDocument(data.toArray()) : QJsonDocument(data.toObject());
    return text + QString::fromUtf8(json.toJson(QJsonDocument::Compact));
}

} // namespace cr::socketio
