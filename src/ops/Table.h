#pragma once

#include "ops/Operation.h"

namespace cr {
struct Hub;
}

namespace cr::ops {

/// Every operation and topic. Front ends act only through call(), which is the one place that checks who may
/// call, the arguments, the pause and repeated ids, and that writes the event log.
class Table : public QObject
{
    Q_OBJECT

public:
    /// It replies once, now or later.
    using Handler = std::function<void(const Call &, const Reply &)>;

    explicit Table(Hub &hub) : m_hub(hub) {}

    void add(const Operation &operation, const Handler &handler);
    void add(const Operation &operation, const std::function<Response(const Call &)> &handler);
    void add(const Topic &topic) { m_topics.append(topic); }

    const QList<Operation> &operations() const { return m_operations; }
    const QList<Topic> &topics() const { return m_topics; }
    /// Null if there is none of that name for such a caller.
    const Operation *find(const QString &name, Actor::Kind caller) const;

    /// Replies once, unless `context` has gone or the call wants updates. A refusal, and whatever takes no
    /// time, is answered before this returns.
    void call(const QString &name, Call call, QObject *context = nullptr, const Reply &reply = {});

signals:
    /// A topic's service emits this.
    void published(const QString &topic, const QJsonValue &payload);

private:
    void changeOnce(const Operation &operation, const Call &call, const Reply &reply);
    void change(const Operation &operation, const Call &call, const Reply &reply);

    Hub &m_hub;
    QList<Operation> m_operations;
    QHash<QString, Handler> m_handlers;
    QList<Topic> m_topics;
    QHash<QString, QList<Reply>> m_underWay; ///< Those who wait for each change that has an id.
};

} // namespace cr::ops
