#include "frontends/web/session/ClientSession.h"

#include "frontends/web/CommandParser.h"
#include "frontends/web/PatrolApi.h"
#include "hub/Hub.h"

#include <QPointer>

using namespace std::chrono_literals;

namespace cr::web {
namespace {

constexpr std::chrono::milliseconds deltaPause = 16ms;
constexpr qsizetype maxCommandsFollowed = 1'000;
/// Beyond this we wait: the client then gets one update with the latest, not a queue of old ones.
constexpr qint64 backlogToWaitFor = 1'000'000;
constexpr std::chrono::milliseconds backlogPause = 50ms;

} // namespace

ClientSession::ClientSession(socketio::Socket *socket, const Services &services, const Queries &queries,
                             Device device, std::shared_ptr<CommandAllowance> allowance,
                             const QJsonObject &auth, std::chrono::milliseconds debounce)
    : QObject(socket), m_socket(socket), m_hub(services.hub), m_patrol(services.patrol), m_queries(queries),
      m_device(std::move(device)), m_allowance(std::move(allowance)), m_wantsDeltas(auth["deltas"].toBool()),
      m_view(m_hub, m_wantsDeltas, auth["pageSize"].toInt(ClientView::largestPage)),
      m_ownCommands(maxCommandsFollowed)
{
    m_sendSoon.setSingleShot(true);
    connect(&m_sendSoon, &QTimer::timeout, this, &ClientSession::sendChanges);
    m_pause.setSingleShot(true);
    m_pause.setTimerType(Qt::PreciseTimer);
    setDebounce(debounce);
    connect(&m_pause, &QTimer::timeout, this, &ClientSession::sendChanges);

    connect(&m_hub.roster, &Roster::overviewChanged, this, &ClientSession::noteOverviewChange);
    connect(&m_hub.inbox, &Inbox::changed, this, &ClientSession::noteOverviewChange);
    connect(&m_hub.outbox, &Outbox::entriesChanged, this, &ClientSession::noteOverviewChange);
    connect(&m_hub.outbox, &Outbox::pauseChanged, this, &ClientSession::noteOverviewChange);
    connect(&m_hub.roster, &Roster::chatChanged, this, [this](const QString &chatId) {
        if (chatId == m_view.shownChatId())
            noteChange();
    });
    connect(&m_hub.inbox, &Inbox::requestRaised, this, [this] { m_sendSoon.start(0); });
    connect(&m_hub.outbox, &Outbox::outcome, this, &ClientSession::onOutcome);
    connect(socket, &socketio::Socket::eventReceived, this, &ClientSession::onEvent);

    // A view that is gone by now falls back to the default one.
    static_cast<void>(m_view.select(auth["windowId"].toString(), auth["chatId"].toString()));
    socket->emitEvent("state:full", m_view.takeChanges(true).fields);
}

void ClientSession::setDebounce(std::chrono::milliseconds debounce)
{
    m_pause.setInterval(m_wantsDeltas ? deltaPause : debounce);
}

void ClientSession::end()
{
    for (const QObject *sender :
         std::initializer_list<const QObject *>{m_socket, &m_hub.roster, &m_hub.inbox, &m_hub.outbox})
        sender->disconnect(this);
    m_hasChanges = false;
    deleteLater();
}

void ClientSession::noteOverviewChange()
{
    m_overviewChanged = true;
    noteChange();
}

void ClientSession::noteChange()
{
    m_hasChanges = true;
    if (!m_pause.isActive() && !m_sendSoon.isActive())
        m_sendSoon.start(0);
}

void ClientSession::sendChanges()
{
    if (!m_hasChanges)
        return;
    if (m_socket->backlog() > backlogToWaitFor) {
        m_sendSoon.start(backlogPause);
        return;
    }
    sendChangesNow();
}

void ClientSession::sendChangesNow()
{
    m_sendSoon.stop();
    m_hasChanges = false;
    const ClientView::Changes changes = m_view.takeChanges(std::exchange(m_overviewChanged, false));
    if (changes.fields.isEmpty() && changes.messageOps.isEmpty())
        return;

    if (m_wantsDeltas) {
        QJsonObject delta;
        if (!changes.fields.isEmpty())
            delta.insert("set", changes.fields);
        if (!changes.messageOps.isEmpty())
            delta.insert("ops", changes.messageOps);
        m_socket->emitEvent("state:delta", delta);
    } else {
        m_socket->emitEvent("state:patch", changes.fields);
    }
    if (changes.fields.contains("connected"))
        m_socket->emitEvent("connection:status", QJsonObject{{"connected", changes.fields["connected"]}});
    m_pause.start();
}

void ClientSession::onEvent(const QString &name, const QJsonValue &payload, std::optional<qint64> ackId)
{
    if (!name.startsWith("command:"))
        return;
    const auto commandId = readCommandId(payload);
    const QList<qint64> ackIds = ackId ? QList{*ackId} : QList<qint64>();
    if (const Result<> allowed = commandId ? m_allowance->spend() : commandId.error(); !allowed) {
        deliver(
            resultToJson(commandId ? QJsonValue(*commandId) : QJsonValue(), Outcome::failed(allowed.error())),
            ackIds);
        return;
    }
    if (!m_ownCommands.contains(*commandId))
        m_ownCommands.insert(*commandId,
                             new OwnCommand{name, payload["chatId"].toString(m_view.shownChatId())});
    m_ownCommands[*commandId]->awaitedAcks += ackIds;
    if (const auto dispatched = dispatch(*commandId, name, payload.toObject()); !dispatched)
        sendResult(*commandId, Outcome::failed(dispatched.error()));
}

Result<> ClientSession::dispatch(const QString &commandId, const QString &event, const QJsonObject &payload)
{
    if (auto checked = checkFields(payload); !checked)
        return checked;
    const QString chatId = payload["chatId"].toString();
    const ChatOrWindow place{chatId.isEmpty() ? m_view.shownChatId() : chatId, m_view.shownWindowId()};
    const auto reply = [self = QPointer(this), commandId](const Result<QJsonValue> &data) {
        if (self)
            self->sendResult(commandId, data ? Outcome::done() : Outcome::failed(data.error()),
                             data ? *data : QJsonValue());
    };
    if (m_queries.run(event, payload, place, reply))
        return {};
    if (event == "command:set_patrol") {
        const Result<> switched = setPatrol(m_patrol, payload, place, m_device);
        reply(switched ? Result<QJsonValue>(QJsonValue()) : switched.error());
        return {};
    }

    const bool switchesView = event == "command:switch_window";
    if (auto selected = switchesView ? m_view.select(payload["windowId"].toString(), chatId) : Result<>();
        !selected)
        return selected;
    const bool isForView = chatId.isEmpty() || chatId == m_view.shownChatId();
    if (switchesView || (event == "command:load_older" && isForView && m_view.showOlder())) {
        sendViewNow();
        sendResult(commandId, Outcome::done());
        return {};
    }

    auto command = readCommand(event, payload, m_view);
    if (!command)
        return command.error();
    command->id = commandId;
    command->actor = m_device.name;
    command->actorId = m_device.id;
    m_hub.outbox.submit(*command);
    return {};
}

/// Not paced, even for a client that is behind: it takes the result to mean that it has the new view.
void ClientSession::sendViewNow()
{
    m_overviewChanged = true;
    sendChangesNow();
}

void ClientSession::onOutcome(const QString &commandId, const Outcome &outcome)
{
    const OwnCommand *own = m_ownCommands[commandId];
    if (!own)
        return;
    if (outcome.ok && (own->event == "command:switch_tab" || own->event == "command:new_chat")) {
        m_view.unpin();
        sendViewNow();
    }
    sendResult(commandId, outcome,
               outcome.ok ? dataFilledBy(own->event, m_hub.roster.chat(own->chatId)) : QJsonValue());
}

void ClientSession::sendResult(const QString &commandId, const Outcome &outcome, const QJsonValue &data)
{
    QJsonObject result = resultToJson(commandId, outcome);
    if (!data.isNull())
        result.insert("data", data);
    OwnCommand *own = m_ownCommands[commandId];
    deliver(result, own ? std::exchange(own->awaitedAcks, {}) : QList<qint64>());
}

void ClientSession::deliver(const QJsonObject &result, const QList<qint64> &ackIds)
{
    m_socket->emitEvent("command:result", result);
    for (const qint64 ackId : ackIds)
        m_socket->acknowledge(ackId, result);
}

} // namespace cr::web
