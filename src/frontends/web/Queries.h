#pragma once

#include "model/Chat.h"
#include "ports/ChatSource.h"

#include <QJsonObject>

namespace cr {
struct Hub;
class Review;
} // namespace cr

namespace cr::web {

/// The commands that only read. They are not stored, so repeating one reads again.
class Queries
{
public:
    /// Called once, with the result's `data`.
    using Reply = std::function<void(Result<QJsonValue>)>;

    Queries(const Hub &hub, Review &review);

    /// False if `event` is not a query.
    bool run(const QString &event, const QJsonObject &payload, const ChatOrWindow &place,
             const Reply &reply) const;

private:
    void ping(const QJsonObject &payload, const ChatOrWindow &place, const Reply &reply) const;
    void getPlan(const QJsonObject &payload, const ChatOrWindow &place, const Reply &reply) const;
    void screenshot(const QJsonObject &payload, const ChatOrWindow &place, const Reply &reply) const;
    void listChanges(const QJsonObject &payload, const ChatOrWindow &place, const Reply &reply) const;
    void getDiff(const QJsonObject &payload, const ChatOrWindow &place, const Reply &reply) const;
    void listActivity(const QJsonObject &payload, const ChatOrWindow &place, const Reply &reply) const;

    const Hub &m_hub;
    Review &m_review;
};

/// For a command that fills in a part of the state: that part, to go with its result. Otherwise null.
QJsonValue dataFilledBy(const QString &event, const Chat *chat);

} // namespace cr::web
