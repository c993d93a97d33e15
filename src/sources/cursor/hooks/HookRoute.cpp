#include "sources/cursor/hooks/HookRoute.h"

#include "hub/Hub.h"
#include "sources/cursor/hooks/HookedSnapshot.h"

#include <QLoggingCategory>

using namespace std::chrono_literals;

namespace cr::cursor {
namespace {

Q_LOGGING_CATEGORY(hooksLog, "cr.cursor.hooks")

bool asksPermission(const HookEvent &event)
{
    return event.kind == HookEvent::Kind::BeforeShell || event.kind == HookEvent::Kind::BeforeTool;
}

} // namespace

HookRoute::HookRoute(Hub &hub, Database &state, const SettingsStore &settings, ChatDatabase &cursorDatabase,
                     ChatCatalog &catalog)
    : m_hub(hub), m_settings(settings.current()), m_catalog(catalog), m_chats(state, cursorDatabase, catalog),
      m_gate(hub, settings, m_chats), m_prompts(hub.roster, m_chats)
{
    connect(&m_server, &HookServer::called, this, &HookRoute::take);
    connect(&m_chats, &HookedChats::chatChanged, this, &HookRoute::rebuild);
    connect(&m_chats, &HookedChats::listed, this, &HookRoute::connectionChanged);
    connect(&m_installationCheck, &QTimer::timeout, this, &HookRoute::checkInstallation);
    connect(&catalog, &ChatCatalog::wasRead, this, [this] {
        if (std::exchange(m_runsEverything, m_catalog.runsEverything()) != m_catalog.runsEverything())
            rebuildAll();
    });
}

Result<> HookRoute::start(std::function<bool()> areInstalled)
{
    m_areInstalled = std::move(areInstalled);
    m_chats.restore(m_areInstalled());
    checkInstallation();
    m_installationCheck.start(3s);
    return m_server.listen(m_settings.dataDir);
}

void HookRoute::noteCursorProcess(qint64 processId)
{
    const bool hasGone = std::exchange(m_processId, processId) != 0 && processId == 0;
    if (hasGone)
        m_isHeard = false;
    updateConnection();
    if (processId == 0 && !m_isHeard)
        m_chats.interruptAll(systemTime());
}

void HookRoute::explainAbsence(const QString &why)
{
    if (std::exchange(m_whyAbsent, why) != why && !m_isConnected)
        rebuildAll();
}

const Snapshot *HookRoute::snapshot(const QString &chatId) const
{
    const auto found = m_snapshots.constFind(chatId);
    return found == m_snapshots.cend() ? nullptr : &*found;
}

void HookRoute::take(HookLink *link)
{
    assignToRootChat(link);
    const HookCall &call = link->call();
    const HookEvent &event = call.event;
    qCDebug(hooksLog) << "A hook called:" << event.name.left(40);
    // A held hook would hang the command-line agent, so that is only guarded.
    const bool isForRoute = call.isUserHook && !event.isFromCli && event.kind != HookEvent::Kind::Unreadable;
    if (isForRoute)
        noteCall();
    if (isForRoute && !event.chatId.isEmpty() && event.kind != HookEvent::Kind::Other)
        takeForChat(link);
    else if (asksPermission(event))
        m_gate.take(link, nullptr);
    else
        link->answer(hook_reply::byRisk(event, call.risk));
    if (!call.isRepeat)
        emit called(call);
}

void HookRoute::takeForChat(HookLink *link)
{
    const HookCall &call = link->call();
    const HookEvent &event = call.event;
    HookedChat &chat = m_chats.chatOf(call);
    // Whoever watches for finished work must first see that there was some.
    if (event.kind == HookEvent::Kind::Stop && event.status == "completed" && !call.isRepeat &&
        chat.turn.phase() == TurnState::Phase::Unknown) {
        chat.turn.resume(call.startedAt);
        chat.update();
    }
    const bool isCurrent = chat.hear(call);
    if (asksPermission(event)) {
        m_catalog.refresh();
        m_gate.take(link, &chat);
    } else if (event.kind == HookEvent::Kind::Stop && isCurrent && !event.isOfSubagent()) {
        m_prompts.takeStop(link, chat);
    } else if (event.kind == HookEvent::Kind::AfterTool) {
        m_prompts.takeToolResult(link, chat);
    } else {
        link->answer(hook_reply::neutral(event));
    }
    chat.update();
    m_prompts.hear(chat, event);
}

/// A subagent's own subagent names only its parent.
void HookRoute::assignToRootChat(HookLink *link)
{
    const HookEvent &event = link->call().event;
    if (!event.isOfSubagent() || event.conversationId.isEmpty())
        return;
    if (const QString *root = m_chatOfSubagent.object(event.chatId))
        link->setChatId(*root);
    m_chatOfSubagent.insert(event.conversationId, new QString(event.chatId));
}

void HookRoute::noteCall()
{
    m_isHeard = true;
    m_chats.setOn(true);
    updateConnection();
}

void HookRoute::checkInstallation()
{
    const bool isInstalled = m_areInstalled();
    if (std::exchange(m_isInstalled, isInstalled) == isInstalled)
        return;
    m_isHeard = m_isHeard && isInstalled;
    m_chats.setOn(isInstalled);
    updateConnection();
}

/// Hooks are silent while nothing happens. So a running Cursor that has them counts.
void HookRoute::updateConnection()
{
    const bool isConnected = m_isHeard || (m_isInstalled && m_processId != 0);
    if (std::exchange(m_isConnected, isConnected) == isConnected)
        return;
    emit connectionChanged();
    rebuildAll();
}

void HookRoute::rebuild(const QString &chatId)
{
    if (const HookedChat *chat = m_chats.find(chatId)) {
        const Health health =
            m_isConnected
                ? Health()
                : Health{Health::State::Disconnected,
                         m_whyAbsent.isEmpty() ? tr("Our hooks do not reach Cursor.") : m_whyAbsent};
        m_snapshots.insert(chatId, snapshotOf(*chat, {m_hub.inbox, m_catalog.headers().value(chatId), health,
                                                      m_runsEverything, systemTime()}));
    } else {
        m_snapshots.remove(chatId);
    }
    emit chatChanged(chatId);
}

void HookRoute::rebuildAll()
{
    for (const QString &chatId : m_snapshots.keys())
        rebuild(chatId);
}

} // namespace cr::cursor
