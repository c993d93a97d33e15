#pragma once

#include "model/Chat.h"
#include "model/Command.h"
#include "model/Element.h"
#include "model/MessageDiff.h"

#include <QJsonArray>
#include <QJsonObject>

// The values as docs/protocol.md spells them.
namespace cr {

void insertUnlessEmpty(QJsonObject &object, const QString &key, const QString &value);

QString nameOf(Check::State state);
QString nameOf(AgentStatus status);
QString nameOf(Operation::Kind kind);
QString nameOf(Health::State state);
QString nameOf(Activity::Source source);
QString nameOf(OutboxEntry::State state);

QJsonObject toJson(const Health &health);
QJsonObject toJson(const Chat &chat);
QJsonObject toJson(const Window &window);
QJsonObject toJson(const Check &check);
QJsonObject toJson(const Action &action);
QJsonObject toJson(const Risk &risk);
QJsonObject toJson(const Request &request);
QJsonObject toJson(const OutboxEntry &entry);
/// With each action's role as its type, as elements and controls have them.
QJsonArray toJsonByRole(const QList<Action> &actions);

QJsonObject toJson(const QueueItem &item);
QJsonObject toJson(const Questionnaire &questionnaire);
QJsonObject toJson(const BackgroundWork &work);
QJsonObject toJson(const ChangedFiles &files);
QJsonObject modeToJson(const Picker &mode);
QJsonObject modelToJson(const Picker &model);

QJsonObject toJson(const Todo &todo);
QJsonObject toJson(const CodeBlock &block);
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
