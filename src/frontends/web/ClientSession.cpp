#include "frontends/web/ClientSession.h"

#include "frontends/web/CommandParser.h"
#include "hub/Hub.h"

using namespace std::chrono_literals;

namespace cr::web {
namespace {

constexpr std::chrono::milliseconds deltaPause = 16ms;
constexpr qsizetype mostCommandsFollowed = 1'000;
/// Beyond this we wait: the client then gets one update with the latest, not a queue of old ones.
constexpr qint64 backlogToWaitFor = 1'000'000;
constexpr std::chrono::milliseconds backlogPause = 50ms;

QJsonObject resultToJson(const QJsonValue &commandId, const Outcome &outcome)
{
    QJsonObject result{{"id", commandId}, {"commandId", commandId}, {"ok", outcome.ok}};
    if (!outcome.code.isEmpty())
        result.insert("code", outcome.code);
    if (!outcome.message.isEmpty())
        result.insert(outcome.ok ? QString("reason") : QString("error"), outcome.message);
    return result;
}

} // namespace

ClientSession::ClientSession(socketio::Socket *socket, Hub &hub, Device device, const QJsonObject &auth,
                             std::chrono::milliseconds debounce)
    : QObject(socket), m_socket(socket), m_hub(hub), m_device(std::move(device)),
      m_wantsDeltas(auth["deltas"].toBool()), m_view(hub, m_wantsDeltas), m_ownCommands(mostCommandsFollowed)
{
    m_sendSoon.setSingleShot(true);
    connect(&m_sendSoon, &QTimer::timeout, this, &ClientSession::sendChanges);
    m_pause.setSingleShot(true);
    m_pause.setTimerType(Qt::PreciseTimer);
    m_pause.setInterval(m_wantsDeltas ? deltaPause : debounce);
    connect(&m_pause, &QTimer::timeout, this, &ClientSession::sendChanges);

    connect(&hub.roster, &Roster::overviewChanged, this, &ClientSession::noteOverviewChange);
    connect(&hub.inbox, &Inbox::changed, this, &ClientSession::noteOverviewChange);
    connect(&hub.outbox, &Outbox::entriesChanged, this, &ClientSession::noteOverviewChange);
    connect(&hub.roster, &Roster::chatChanged, this, [this](const QString &chatId) {
        if (chatId == m_view.shownChatId())
            noteChange();
    });
    connect(&hub.inbox, &Inbox::requestRaised, this, [this] { m_sendSoon.start(0); });
    connect(&hub.outbox, &Outbox::outcome, this, &ClientSession::sendResult);
    connect(socket, &socketio::Socket::eventReceived, this, &ClientSession::onEvent);

    // A view that is gone by now falls back to the default one.
    static_cast<void>(m_view.select(auth["windowId"].toString(), auth["chatId"].toString()));
    socket->emitEvent("state:full", m_view.takeChanges(true).fields);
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
    if (!commandId) {
        const QJsonObject result = resultToJson(QJsonValue(), Outcome::failed(commandId.error()));
        m_socket->emitEvent("command:result", result);
        if (ackId)
            m_socket->acknowledge(*ackId, result);
        return;
    }
    if (!m_ownCommands.contains(*commandId))
        m_ownCommands.insert(*commandId, new QList<qint64>);
    if (ackId)
        m_ownCommands[*commandId]->append(*ackId);

    if (name == "command:switch_window") {
        const Result<> switched = switchView(payload.toObject());
        sendResult(*commandId, switched ? Outcome::done() : Outcome::failed(switched.error()));
    } else if (auto command = readCommand(name, payload.toObject(), m_view.shownChatId())) {
        command->id = *commandId;
        command->actor = m_device.name;
        m_hub.outbox.submit(*command);
    } else {
        sendResult(*commandId, Outcome::failed(command.error()));
    }
}

Result<> ClientSession::switchView(const QJsonObject &payload)
{
    const auto windowId = readOptionalText(payload, "windowId");
    const auto chatId = readOptionalText(payload, "chatId");
    if (!windowId || !chatId)
        return (windowId ? chatId : windowId).error();
    auto selected = m_view.select(*windowId, *chatId);
    // Not paced: the client's next command may rely on the new view.
    noteOverviewChange();
    sendChanges();
    return selected;
}

void ClientSession::sendResult(const QString &commandId, const Outcome &outcome)
{
    QList<qint64> *awaitedAcks = m_ownCommands[commandId];
    if (!awaitedAcks)
        return;
    const QJsonObject result = resultToJson(commandId, outcome);
    m_socket->emitEvent("command:result", result);
    for (const qint64 ackId : std::exchange(*awaitedAcks, {}))
        m_socket->acknowledge(ackId, result);
}

} // namespace cr::web
