#include "sources/cursor/hooks/CommandGate.h"

#include "base/Logging.h"
#include "base/TextFile.h"
#include "hub/Hub.h"
#include "sources/cursor/hooks/AwayDetection.h"
#include "sources/cursor/hooks/HookedSnapshot.h"

#include <QFile>

#include <algorithm>

using namespace std::chrono_literals;

namespace cr::cursor {
namespace {

/// Nobody could read more of a command on a phone.
constexpr qsizetype maxHeldCommandLength = 100'000;
constexpr qsizetype maxHeldPerChat = 20;

QJsonObject stopReply()
{
    return hook_reply::deny("The user has stopped this turn from another device. Call no more tools. Say in "
                            "one sentence where you are, and end your turn.");
}

QJsonObject askAtDesk(const HookCall &call)
{
    return hook_reply::ask(call.risk.reason);
}

/// The answer has had its effect once the hook has printed it.
void confirm(HookLink *link, const QJsonObject &reply, const ActionCallback &acted)
{
    const auto isPrinted = std::make_shared<bool>(false);
    const auto pending = std::make_shared<ActionCallback>(acted);
    const auto settle = [isPrinted, pending](bool isWithdrawn) {
        const Error tooLate{
            code::stale,
            QObject::tr("The answer came too late for Cursor, so nothing was done. Look at the chat again.")};
        if (const ActionCallback once = std::exchange(*pending, {}))
            once(isWithdrawn ? Result<EffectCheck>(tooLate)
                             : EffectCheck([isPrinted] { return *isPrinted; }));
    };
    QObject::connect(link, &HookLink::ended, link, [reply, isPrinted, settle](const HookLink::End &end) {
        *isPrinted = end.printed == reply;
        settle(end.isWithdrawn);
    });
    // A hook that hangs must not hold up the chat's other commands.
    QTimer::singleShot(3s, link, [settle] { settle(false); });
}

} // namespace

CommandGate::CommandGate(Hub &hub, const SettingsStore &settings, HookedChats &chats)
    : m_hub(hub), m_settings(settings.current()), m_chats(chats)
{
    connect(&settings, &SettingsStore::changed, this, &CommandGate::tellHooksWhatToAsk);
    tellHooksWhatToAsk();
    m_review.setSingleShot(true);
    m_review.setInterval(500ms);
    connect(&m_review, &QTimer::timeout, this, &CommandGate::releaseIfUnwanted);
}

void CommandGate::take(HookLink *link, HookedChat *chat)
{
    const HookCall &call = link->call();
    if (chat)
        connect(link, &HookLink::ended, chat, [chat, call](const HookLink::End &end) {
            const QString permission = end.printed.value_or(QJsonObject())["permission"].toString();
            if (permission == "deny" || permission == "ask")
                chat->notePermission(call, permission);
        });
    const QJsonObject reply = decide(call, chat);
    const bool canHold = chat && call.canWait && call.event.command().size() <= maxHeldCommandLength &&
                         chat->heldCommands().size() < maxHeldPerChat;
    if (reply["permission"] == "ask" && canHold && shouldHold()) {
        chat->holdCommand(link);
        if (!m_review.isActive())
            m_review.start();
    } else {
        link->answer(reply);
    }
}

void CommandGate::answer(HookedChat &chat, const Request &request, const Action &action,
                         const ActionCallback &acted)
{
    const QList<HookLink *> held = chat.heldCommands();
    const auto found =
        std::ranges::find(held, request.key, [](const HookLink *link) { return requestKeyOf(link->call()); });
    if (found == held.end()) {
        acted(Error{code::stale,
                    tr("That command no longer waits for an answer from here, so nothing was done.")});
        return;
    }
    const QJsonObject reply =
        action.type == Action::Type::Reject
            ? hook_reply::deny(
                  "The user has skipped this command from another device. Do not try it another way.")
            : hook_reply::allow();
    confirm(*found, reply, acted);
    (*found)->answer(reply);
    chat.update();
}

void CommandGate::stop(HookedChat &chat, const ActionCallback &acted)
{
    if (chat.turn.phase() != TurnState::Phase::Working && chat.heldCommands().isEmpty()) {
        acted(Error{code::notRunning,
                    tr("That agent is not known to be working, so there is nothing to stop.")});
        return;
    }
    chat.turn.stop(chat.turn.turnId());
    chat.releaseCommands([](const HookCall &) { return stopReply(); });
    chat.update();
    acted(EffectCheck([] { return true; }));
}

QJsonObject CommandGate::decide(const HookCall &call, const HookedChat *chat) const
{
    const HookEvent &event = call.event;
    if (chat && chat->turn.stoppedTurnId())
        return stopReply();
    if (event.kind != HookEvent::Kind::BeforeShell)
        return hook_reply::byRisk(event, call.risk);

    // The hook knows the window's folders. We may also know the chat's worktree.
    const Request request{
        .chatId = event.chatId, .command = event.command(), .workingFolder = event.workingFolder};
    const Chat *listed = m_hub.roster.chat(event.chatId);
    const bool hasOwnFolder =
        listed && !listed->folder.path.isEmpty() && !event.roots.contains(listed->folder.path);
    const Risk risk = std::max(call.risk, hasOwnFolder ? m_hub.inbox.judge(request) : Risk(),
                               [](const Risk &left, const Risk &right) { return left.level < right.level; });
    // A call that names no chat may be of one that is stopped.
    const bool mayBeStopped =
        event.chatId.isEmpty() && std::ranges::any_of(m_chats.all(), [](const HookedChat *one) {
            return one->turn.stoppedTurnId() && !one->turn.hasEnded();
        });
    // A hook that has been held was asked about, whatever the settings have become since.
    const bool asksAnyway =
        call.isRepeat || mayBeStopped ||
        (m_settings.hookAsks == Settings::HookAsks::All && !m_hub.inbox.isAllowedByRule(request));
    return risk.level < Risk::Level::Ask && asksAnyway ? askAtDesk(call) : hook_reply::byRisk(event, risk);
}

/// The setting may come from our environment, which a hook that cannot reach us does not have.
void CommandGate::tellHooksWhatToAsk() const
{
    const QString path = hook_protocol::asksAllPath(m_settings.dataDir);
    if (m_settings.hookAsks == Settings::HookAsks::All)
        warnIfFailed(writeTextFile(path, {}));
    else
        QFile::remove(path);
}

bool CommandGate::shouldHold() const
{
    return !m_hub.outbox.isRemotePaused() && m_hasDevice && m_hasDevice() &&
           isAway(m_settings.away, m_openScreen);
}

void CommandGate::releaseIfUnwanted()
{
    QList<HookedChat *> holding = m_chats.all();
    holding.removeIf([](const HookedChat *chat) { return chat->heldCommands().isEmpty(); });
    if (holding.isEmpty())
        return;
    if (shouldHold()) {
        m_review.start();
        return;
    }
    for (HookedChat *chat : std::as_const(holding)) {
        chat->releaseCommands(askAtDesk);
        chat->update();
    }
}

} // namespace cr::cursor
