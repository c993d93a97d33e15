#include "frontends/web/session/ClientSession.h"

#include "frontends/web/session/CommandId.h"
#include "ops/ChatOperations.h"
#include "services/access/AccessOperations.h"

using namespace std::chrono_literals;

namespace cr::web {
namespace {

constexpr std::chrono::milliseconds deltaPause = 16ms;
/// Beyond this we wait: the client then gets one update with the latest, not a queue of old ones.
constexpr qint64 backlogToWaitFor = 1'000'000;
constexpr std::chrono::milliseconds backlogPause = 50ms;

} // namespace

ClientSession::ClientSession(Channel *channel, const Context &context, Device device,
                             std::shared_ptr<CommandAllowance> allowance, const QJsonObject &auth)
    : Viewer(channel), m_channel(channel), m_context(context), m_device(std::move(device)),
      m_allowance(std::move(allowance)), m_wantsDeltas(auth["deltas"].toBool()),
      m_view(context.hub, m_wantsDeltas, auth["pageSize"].toInt(ClientView::largestPage))
{
    connect(channel, &Channel::received, this, &ClientSession::onEvent);
    connect(channel, &Channel::left, this, &ClientSession::end);
    connect(&context.access, &Access::revoked, this, [this](const QString &id) { cutOff(id, {}); });
    connect(&context.access, &Access::moved, this, [this](const QString &id) {
        cutOff(id, {{"hasMoved", true}});
    });
    context.access.noteArrival(m_device.id);
    followState();

    // A view that is gone by now falls back to the default one.
    static_cast<void>(m_view.select(auth["windowId"].toString(), auth["chatId"].toString()));
    channel->send("state:full", m_view.takeChanges(true).fields);
    subscribe(auth);
}

void ClientSession::send(const QString &event, const QJsonValue &payload)
{
    if (m_channel)
        m_channel->send(event, payload);
}

Result<> ClientSession::show(const ChatOrWindow &place)
{
    Result<> selected = m_view.select(place.windowId, place.chatId);
    if (selected)
        sendViewNow();
    return selected;
}

void ClientSession::followWindow()
{
    m_view.unpin();
    sendViewNow();
}

bool ClientSession::showOlder(const QString &chatId)
{
    const bool hasOlder = chatId == m_view.shownChatId() && m_view.showOlder();
    if (hasOlder)
        sendViewNow();
    return hasOlder;
}

void ClientSession::followState()
{
    m_sendSoon.setSingleShot(true);
    connect(&m_sendSoon, &QTimer::timeout, this, &ClientSession::sendChanges);
    m_pause.setSingleShot(true);
    m_pause.setTimerType(Qt::PreciseTimer);
    connect(&m_pause, &QTimer::timeout, this, &ClientSession::sendChanges);

    const Hub &hub = m_context.hub;
    connect(&hub.roster, &Roster::overviewChanged, this, &ClientSession::noteOverviewChange);
    connect(&hub.inbox, &Inbox::changed, this, &ClientSession::noteOverviewChange);
    connect(&hub.outbox, &Outbox::entriesChanged, this, &ClientSession::noteOverviewChange);
    connect(&hub.outbox, &Outbox::pauseChanged, this, &ClientSession::noteOverviewChange);
    connect(&hub.roster, &Roster::chatChanged, this, [this](const QString &chatId) {
        if (chatId == m_view.shownChatId())
            noteChange();
    });
    connect(&hub.inbox, &Inbox::requestRaised, this, [this] { m_sendSoon.start(0); });
}

void ClientSession::subscribe(const QJsonObject &auth)
{
    if (m_context.address.isSecure() && auth["origin"].toString().startsWith("http:"))
        send("address:changed", describeMove(m_context.address.url(), true));
    QSet<QString> names;
    for (const ops::Topic &topic : m_context.operations.topics()) {
        if (!topic.subscription.isEmpty() && !auth[topic.subscription].toBool())
            continue;
        names.insert(topic.name);
        if (topic.current)
            send(topic.name, topic.current());
    }
    connect(&m_context.operations, &ops::Table::published, this,
            [this, names](const QString &topic, const QJsonValue &payload) {
                if (names.contains(topic))
                    send(topic, payload);
            });
}

void ClientSession::cutOff(const QString &deviceId, const QJsonObject &why)
{
    if (deviceId != m_device.id)
        return;
    send("device:revoked", why);
    if (m_channel)
        m_channel->expel();
}

/// Falls silent now and is deleted later: the channel may carry another session before then.
void ClientSession::end()
{
    std::exchange(m_channel, nullptr)->disconnect(this);
    m_context.access.noteDeparture(m_device.id);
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
    if (!m_hasChanges || !m_channel)
        return;
    if (m_channel->backlog() > backlogToWaitFor) {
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
        send("state:delta", delta);
    } else {
        send("state:patch", changes.fields);
    }
    if (changes.fields.contains("connected"))
        send("connection:status", QJsonObject{{"connected", changes.fields["connected"]}});
    m_pause.start(m_wantsDeltas ? deltaPause : m_context.settings.current().debounce);
}

void ClientSession::onEvent(const QString &name, const QJsonValue &payload, std::optional<qint64> ackId)
{
    ops::Call call{.actor = m_device.actor(),
                   .arguments = payload.toObject(),
                   .shown = {m_view.shownChatId(), m_view.shownWindowId()},
                   .wantsUpdates = true,
                   .viewer = this};
    // An event such as alert:seen has no id and no result. A route's name has a space, and is not for here.
    if (!name.startsWith("command:")) {
        if (!name.contains(u' '))
            m_context.operations.call(name, call);
        return;
    }

    const auto id = readCommandId(payload);
    const QList<qint64> ackIds = ackId ? QList{*ackId} : QList<qint64>();
    if (const Result<> allowed = id ? m_allowance->spend() : id.error(); !allowed) {
        sendResult(ops::resultToJson(id ? QJsonValue(*id) : QJsonValue(), allowed), ackIds);
        return;
    }
    if (const auto *query = m_context.operations.find(name, call.actor.kind);
        query && query->effect == ops::Effect::None) {
        m_context.operations.call(name, call, this, [this, id = *id, ackIds](const ops::Response &response) {
            sendResult(ops::resultToJson(id, response), ackIds);
        });
        return;
    }
    const bool isUnderWay = m_awaitedAcks.contains(*id);
    m_awaitedAcks[*id] += ackIds;
    if (isUnderWay)
        return;
    call.id = *id;
    m_context.operations.call(name, call, this, [this, id = *id](const ops::Response &response) {
        sendResult(ops::resultToJson(id, response), m_awaitedAcks.take(id));
    });
}

void ClientSession::sendResult(const QJsonObject &result, const QList<qint64> &ackIds)
{
    send("command:result", result);
    for (const qint64 ackId : ackIds) {
        if (m_channel)
            m_channel->acknowledge(ackId, result);
    }
}

/// Not paced, even for a client that is behind: it takes the result to mean that it has the new view.
void ClientSession::sendViewNow()
{
    m_overviewChanged = true;
    sendChangesNow();
}

} // namespace cr::web
