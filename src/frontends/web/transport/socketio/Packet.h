#pragma once

#include <QJsonValue>
#include <QString>

#include <optional>

namespace cr::socketio {

/// A Socket.IO v5 packet: the content of one Engine.IO message. Binary packets are not supported.
struct Packet {
    enum class Type { Connect, Disconnect, Event, Ack, ConnectError };

    Type type = Type::Event;
    QJsonValue data; ///< An object, an array, or null for none.
    std::optional<qint64> ackId;
    QString nameSpace; ///< Empty for the main one.

    /// Nothing if the text is malformed.
    static std::optional<Packet> parse(const QString &text);
    QString toText() const;
};

} // namespace cr::socketio
