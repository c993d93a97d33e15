#pragma once

#include "model/Chat.h"
#include "model/Command.h"
#include "model/Element.h"
#include "model/MessageDiff.h"

#include <QJsonArray>
#include <QJsonObject>

// The values as docs/protocol.md spells them.
namespace cr {

QString nameOf(AgentStatus status);
QString nameOf(Health::State state);
QString nameOf(Activity::Source source);
QString nameOf(OutboxEntry::State state);

QJsonObject toJson(const Health &health);
QJsonObject toJson(const Chat &chat);
QJsonObject toJson(const Window &window);
QJsonObject toJson(const QueueItem &item);
QJsonObject toJson(const Action &action);
QJsonObject toJson(const Request &request);
QJsonObject toJson(const OutboxEntry &entry);
QJsonObject toJson(const Element &element, qsizetype flatIndex);
QJsonArray toJson(const MessageOp &op, qsizetype firstIndex);

template <typename Value>
QJsonArray toJsonArray(const QList<Value> &values)
{
    QJsonArray array;
    for (const Value &value : values)
        array.append(toJson(value));
    return array;
}

QJsonArray toJsonArray(const Messages &messages, qsizetype firstIndex);

} // namespace cr
