#include "services/patrol/StoredTeamState.h"

#include "base/Clock.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace cr::patrol {
namespace {

/// In the order of Entry::State.
QStringList entryStateNames()
{
    return {"queued", "sending", "delivered", "unconfirmed", "passed"};
}

template <typename Value, typename Convert>
QJsonObject objectOf(const QMap<QString, Value> &values, Convert convert)
{
    QJsonObject json;
    for (auto value = values.begin(); value != values.end(); ++value)
        json.insert(value.key(), convert(value.value()));
    return json;
}

template <typename Convert>
auto mapOf(const QJsonValue &json, Convert convert)
{
    const QJsonObject object = json.toObject();
    QMap<QString, decltype(convert(json))> values;
    for (auto value = object.begin(); value != object.end(); ++value)
        values.insert(value.key(), convert(value.value()));
    return values;
}

QJsonArray entryToJson(const Entry &entry)
{
    return {entryStateNames().at(static_cast<int>(entry.state)), toIsoTime(entry.since), entry.commandId,
            entry.reminders};
}

Entry entryFromJson(const QJsonValue &json)
{
    const qsizetype state = entryStateNames().indexOf(json[0].toString());
    return {state < 0 ? Entry::State::Unconfirmed : static_cast<Entry::State>(state),
            fromIsoTime(json[1].toString()), json[2].toString(), json[3].toInt()};
}

} // namespace

QList<StoredTeamState> StoredTeamState::loadAll(Database &database)
{
    QList<StoredTeamState> ledgers;
    for (const QSqlRecord &row : database.rowsOrNone("SELECT * FROM patrol_ledgers")) {
        const QJsonDocument json = QJsonDocument::fromJson(row.value("ledger").toString().toUtf8());
        QList<QDateTime> times;
        for (const QJsonValue time : json["nudgedAt"].toArray())
            times.append(fromIsoTime(time.toString()));
        ledgers.append({row.value("folder").toString(), json["project"].toString(), json["isOn"].toBool(),
                        mapOf(json["entries"], entryFromJson),
                        mapOf(json["bindings"],
                              [](const QJsonValue &one) {
                                  return Binding{one[0].toString(), one[1].toString()};
                              }),
                        json["dismissed"].toVariant().toStringList(), times,
                        mapOf(json["counters"], [](const QJsonValue &count) { return count.toInt(); }),
                        json["highestTaskId"].toString(), json["closed"].toVariant().toStringList(),
                        json["needsUpgrade"].toBool(true)});
    }
    return ledgers;
}

Result<> StoredTeamState::save(Database &database) const
{
    QJsonArray times;
    for (const QDateTime &time : nudgedAt)
        times.append(toIsoTime(time));
    const QJsonObject json{{"project", project},
                           {"isOn", isOn},
                           {"entries", objectOf(entries, entryToJson)},
                           {"bindings", objectOf(bindings,
                                                 [](const Binding &one) {
                                                     return QJsonArray{one.chatId, one.title};
                                                 })},
                           {"dismissed", QJsonArray::fromStringList(dismissed)},
                           {"nudgedAt", times},
                           {"counters", objectOf(counters, std::identity())},
                           {"highestTaskId", highestTaskId},
                           {"closed", QJsonArray::fromStringList(closed)},
                           {"needsUpgrade", needsUpgrade}};
    return database.run("INSERT OR REPLACE INTO patrol_ledgers (folder, ledger) VALUES (?, ?)",
                        {folder, QString::fromUtf8(QJsonDocument(json).toJson(QJsonDocument::Compact))});
}

} // namespace cr::patrol
