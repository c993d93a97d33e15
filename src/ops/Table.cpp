#include "ops/Table.h"

#include "hub/Hub.h"

#include <QJsonDocument>

namespace cr::ops {
namespace {

/// A success is stored with its data in place of the message.
Outcome toStored(const Response &response, const Operation &operation)
{
    if (!response.ok)
        return response;
    if (operation.exception == Operation::Exception::RefusesRepeats)
        return {true, {}, response.eventDetail};
    return {
        true, {}, QString::fromUtf8(QJsonDocument(QJsonArray{response.data}).toJson(QJsonDocument::Compact))};
}

Response fromStored(const Outcome &stored)
{
    Response response(stored.ok ? Outcome::done() : stored);
    if (stored.ok)
        response.data = QJsonDocument::fromJson(stored.message.toUtf8())[0];
    return response;
}

} // namespace

void Table::add(const Operation &operation, const Handler &handler)
{
    m_operations.append(operation);
    m_handlers.insert(operation.name, handler);
}

void Table::add(const Operation &operation, const std::function<Response(const Call &)> &handler)
{
    add(operation, [handler](const Call &call, const Reply &reply) { reply(handler(call)); });
}

const Operation *Table::find(const QString &name, Actor::Kind caller) const
{
    const auto found = std::ranges::find(m_operations, name, &Operation::name);
    return found != m_operations.end() && found->callers.testFlag(caller) ? &*found : nullptr;
}

void Table::call(const QString &name, Call call, QObject *context, const Reply &reply)
{
    const Reply guarded = [context = QPointer(context), reply](const Response &response) {
        if (context)
            reply(response);
    };
    const Operation *operation = find(name, call.actor.kind);
    if (!operation) {
        guarded(Error{code::unsupported,
                      "This version of CursorRemote does not have that command. Do it in Cursor."});
        return;
    }
    if (const QString fault = faultIn(call.arguments, operation->parameters); !fault.isEmpty()) {
        guarded(Error{code::badRequest, fault});
        return;
    }

    const QJsonObject given = std::exchange(call.arguments, {});
    for (const Parameter &parameter : operation->parameters)
        call.arguments.insert(parameter.name, given[parameter.name]);
    if (!call.connection)
        call.connection = context;

    if (operation->effect == Effect::Change)
        changeOnce(*operation, call, guarded);
    else
        m_handlers.value(name)(call, guarded);
}

void Table::changeOnce(const Operation &operation, const Call &call, const Reply &reply)
{
    if (call.id.isEmpty()) {
        change(operation, call, reply);
        return;
    }
    // With the actor in the key, no device can read another's result.
    const QString key = QStringList{operation.name, call.actor.id, call.id}.join(u'\n');
    const std::optional<Outcome> earlier = m_hub.outcomes.find(key);
    if (earlier && operation.exception == Operation::Exception::RefusesRepeats &&
        earlier->code != code::storage) {
        const QString ending =
            m_underWay.contains(key) ? QString("It is still under way.") : earlier->message;
        reply(Error{code::inProgress, QString("That order was taken before. " + ending).trimmed()});
    } else if (m_underWay.contains(key)) {
        m_underWay[key].append(reply);
    } else if (earlier) {
        reply(fromStored(*earlier));
    } else if (const Result<> marked = m_hub.outcomes.markAsBegun(key);
               !marked && operation.exception != Operation::Exception::WorksWhilePaused) {
        reply(marked);
    } else {
        m_underWay.insert(key, {reply});
        const auto hasBegun = std::make_shared<bool>(false);
        change(operation, call, [self = QPointer(this), operation, key, hasBegun](const Response &response) {
            if (!self)
                return;
            // What is refused at once has changed nothing, so its id can be used again.
            if (response.ok || *hasBegun)
                self->m_hub.outcomes.save(key, toStored(response, operation));
            else
                self->m_hub.outcomes.forget(key);
            for (const Reply &waiting : self->m_underWay.take(key))
                waiting(response);
        });
        *hasBegun = true;
    }
}

void Table::change(const Operation &operation, const Call &call, const Reply &reply)
{
    if (m_hub.outbox.isPausedFor(call.actor) &&
        operation.exception != Operation::Exception::WorksWhilePaused) {
        reply(remoteIsPaused());
        return;
    }
    m_handlers.value(operation.name)(call, [&events = m_hub.events, kind = operation.eventKind,
                                            actor = call.actor.name, reply](const Response &response) {
        if (response.ok)
            events.record({kind, actor, response.eventChatId, response.eventDetail, "ok"});
        reply(response);
    });
}

} // namespace cr::ops
