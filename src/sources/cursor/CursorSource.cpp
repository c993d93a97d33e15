#include "sources/cursor/CursorSource.h"

#include "base/Random.h"
#include "hub/Hub.h"
#include "platform/LocalSocketName.h"
#include "sources/cursor/ReadingChecks.h"
#include "sources/cursor/actions/Flows.h"
#include "sources/cursor/hooks/HookedSnapshot.h"
#include "sources/cursor/state/WindowSnapshot.h"

#include <QCryptographicHash>
#include <QLoggingCategory>

#include <algorithm>

// GCC 12 miscompiles temporaries inside a co_await expression, so each awaited thing has a name.
namespace cr::cursor {
namespace {

Q_LOGGING_CATEGORY(cursorLog, "cr.cursor")

constexpr char sourceName[] = "Cursor";

QString instanceName(const QString &dataDir)
{
    const QByteArray hash =
        QCryptographicHash::hash(localSocketName(dataDir).toUtf8(), QCryptographicHash::Sha256);
    return "cursor-remote-" + toBase64Url(hash.left(9));
}

template <typename Value>
QCoro::Task<> replyWhenDone(QCoro::Task<Value> task, std::function<void(Value)> reply)
{
    const Value value = co_await task;
    reply(value);
}

Error notThroughHooks()
{
    return {code::unsupported, "That cannot be done through Cursor's hooks. Do it in Cursor."};
}

QString firstMessageId(const Messages &messages)
{
    // Thoughts have ids of our own making.
    const auto first =
        std::ranges::find_if(messages, [](const ElementPtr &element) { return !element->as<Thought>(); });
    return first == messages.end() ? QString() : (*first)->id;
}

} // namespace

CursorSource::CursorSource(Hub &hub, Database &database, PageScript script, SettingsStore &settings)
    : m_hub(hub), m_selectors(settings.current().selectorsPath, std::move(script)),
      m_stored(settings.current().cursorDatabasePath), m_catalog(m_stored.database()),
      m_windows(
          hub.roster, *this, database, settings.current().cdpUrl,
          {m_selectors.script(), settings.current().pollInterval, instanceName(settings.current().dataDir)}),
      m_hooks(hub, database, settings, m_stored.database(), m_catalog),
      m_autoReveal(hub, [this] { return m_windows.untouchedFor(); }), m_launcher(settings),
      m_screen(settings.current()), m_whyAbsent("Looking for Cursor.")
{
    connect(&m_selectors, &SelectorsFile::changed, &m_windows, &WindowSet::reinstall);
    connect(&m_windows, &WindowSet::selectorsRejected, &m_selectors, &SelectorsFile::reject);
    connect(&settings, &SettingsStore::changed, this,
            [this, &settings](const Settings &before) { apply(settings.current(), before); });
    m_autoReveal.setDelay(settings.current().autoRevealAfter);
    connectRoutes();
    m_hooks.explainAbsence(m_whyAbsent);
    hub.roster.setSource({.name = sourceName, .health = {Health::State::Disconnected, m_whyAbsent}});
}

void CursorSource::connectRoutes()
{
    connect(&m_windows, &WindowSet::chatChanged, this, &CursorSource::publishChat);
    connect(&m_windows, &WindowSet::portSeen, &m_launcher, &Launcher::notePort);
    connect(&m_windows, &WindowSet::portSeen, this, &CursorSource::publishSource);
    connect(&m_hooks, &HookRoute::chatChanged, this, &CursorSource::publishChat);
    connect(&m_hooks, &HookRoute::connectionChanged, this, [this] {
        m_launcher.noteHooks(m_hooks.isConnected());
        publishSource();
    });
    connect(&m_launcher, &Launcher::runningChanged, &m_hooks, &HookRoute::noteCursorProcess);
    connect(&m_catalog, &ChatCatalog::headerChanged, this, [this](const QString &chatId) {
        if (mirrored(chatId))
            publishChat(chatId);
    });
    connect(&m_launcher, &Launcher::explained, this, [this](const QString &why) {
        m_whyAbsent = why;
        m_hooks.explainAbsence(why);
        publishSource();
    });
}

void CursorSource::useScreen(OpenScreen open)
{
    m_screen.useScreen(open);
    m_hooks.gate().useScreen(open);
}

void CursorSource::publishChat(const QString &chatId)
{
    CursorWindow *window = m_windows.find({chatId});
    const TrackedChat *shown = window ? window->chats().find(chatId) : nullptr;
    const Snapshot *heard = m_hooks.snapshot(chatId);
    if (!shown && !heard) {
        m_mergers.remove(chatId);
        m_catalog.forget(chatId);
        m_hub.withdraw(chatId, this);
        return;
    }
    m_catalog.follow(chatId);
    const Snapshot seen =
        shown ? snapshotOf(chatId, *shown, window->describe(), m_hub.inbox, m_hub.roster.messages(chatId))
              : Snapshot();
    Snapshot merged = m_mergers[chatId].merge(shown ? &seen : nullptr,
                                              shown && shown->isOnScreen() && window->isLive(), heard);
    // The window, and a hook, may name the checkout that the worktree was made from.
    if (const ChatHeader header = m_catalog.headers().value(chatId); header.isWorktree)
        merged.chat.folder = header.folder;
    m_hub.publish(this, merged.chat, merged.messages, this, merged.requests);
}

void CursorSource::publishSource()
{
    const bool isConnected = m_windows.anyIsOpen() || m_hooks.isConnected();
    const Health health = isConnected ? Health() : Health{Health::State::Disconnected, m_whyAbsent};
    if (health != m_hub.roster.defaultSource().health)
        qCInfo(cursorLog).noquote() << (isConnected ? QString("Connected to Cursor.") : m_whyAbsent);
    const bool areWindowsRead = std::ranges::all_of(m_hub.roster.windows(), [](const Window &window) {
        return window.health.state == Health::State::Ok;
    });
    const bool areHooksListed = !m_hooks.isConnected() || m_hooks.chats().isListed();
    m_hub.roster.setSource({.name = sourceName,
                            .health = health,
                            .isListComplete = isConnected && areWindowsRead && areHooksListed});
}

HookedChat *CursorSource::hookedOnly(const QString &chatId)
{
    return chatId.isEmpty() || m_windows.reach({chatId}) ? nullptr : m_hooks.chats().find(chatId);
}

void CursorSource::apply(const Settings &settings, const Settings &before)
{
    m_selectors.setPath(settings.selectorsPath);
    m_autoReveal.setDelay(settings.autoRevealAfter);
    if (settings.cursorDatabasePath != before.cursorDatabasePath) {
        m_stored.setDatabasePath(settings.cursorDatabasePath);
        m_hooks.chats().followNewDatabasePath();
    }
    if (settings.cdpUrl != before.cdpUrl || settings.pollInterval != before.pollInterval)
        m_windows.reattach(settings.cdpUrl, settings.pollInterval);
}

void CursorSource::sendPrompt(PromptJob job)
{
    const auto window = m_windows.reach({job.chatId});
    // A follow-up needs no switch of chats, so it is better for one that is off screen.
    HookedChat *hooked = m_hooks.chats().find(job.chatId);
    const bool prefersHook = window && hooked && hooked->heldStop() && !mirrored(job.chatId)->isOnScreen() &&
                             job.images.isEmpty() && job.editHandle.isEmpty();
    if (prefersHook || hookedOnly(job.chatId)) {
        m_hooks.prompts().send(*hooked, job);
        return;
    }
    if (!window) {
        job.finish(
            {.end = PromptAttempt::End::Postponed, .reason = window.error().message, .isOutOfReach = true});
        return;
    }
    std::optional<ButtonGroup> replaced;
    if (const auto edit = m_hub.inbox.find(job.editHandle))
        replaced = mirrored(job.chatId)->offer(edit->request.key);
    if (job.editHandle.isEmpty() || replaced) {
        const ChatDriver driver(**window, m_hub.roster, job.chatId);
        sendPromptFlow(driver, std::move(job), replaced);
    } else {
        job.finish({PromptAttempt::End::Failed,
                    "The queued prompt that this was to replace has changed or gone, so this was not sent."});
    }
}

bool CursorSource::wouldInterrupt(const ChatOrWindow &place, const ChatControl &operation) const
{
    CursorWindow *window = m_windows.find(place);
    const TrackedChat *chat = mirrored(place.chatId);
    const bool movesNothing = operation.kind == ChatControl::Kind::Stop && chat && chat->isOnScreen();
    return window && !movesNothing && window->page().presence().isTyping;
}

void CursorSource::operate(const ChatOrWindow &place, const ChatControl &operation, ActionCallback acted)
{
    const bool loadsOlder = operation.kind == ChatControl::Kind::LoadOlder;
    HookedChat *hooked = m_hooks.chats().find(place.chatId);
    if (loadsOlder && hooked && m_mergers.value(place.chatId).showsHookedMessages())
        hooked->loadOlder(acted);
    else if (loadsOlder)
        loadOlder(place, acted);
    else if (hookedOnly(place.chatId) && operation.kind == ChatControl::Kind::Stop)
        CommandGate::stop(*hooked, acted);
    else
        driveOperation(place, operation, acted);
}

void CursorSource::readPlan(const QString &chatId, const QString &planId,
                            std::function<void(Result<PlanText>)> reply)
{
    const Messages messages = m_hub.roster.messages(chatId);
    const auto element = std::ranges::find(messages, planId, &Element::id);
    const Plan *card = element == messages.end() ? nullptr : (*element)->as<Plan>();
    CursorWindow *window = m_windows.find({chatId});
    if (!card || !window) {
        reply(Error{code::badRequest, "\"planId\" must be the id of a plan in that chat."});
        return;
    }
    const QJsonObject workspace = window->page().workspace();
    const bool isLocalFolder = !workspace["isFile"].toBool() && workspace["authority"].toString().isEmpty();
    replyWhenDone(StoredContent::plan(*card, isLocalFolder ? workspace["path"].toString() : QString()),
                  std::move(reply));
}

void CursorSource::takePicture(const ChatOrWindow &place, std::function<void(Result<Image>)> reply)
{
    if (const auto window = m_windows.reach(place))
        replyWhenDone(pictureFlow(ChatDriver(**window, m_hub.roster, {})), std::move(reply));
    else
        reply(m_hooks.chats().find(place.chatId) && !mirrored(place.chatId) ? notThroughHooks()
                                                                            : window.error());
}

void CursorSource::catchUp(const QString &chatId)
{
    if (const TrackedChat *chat = mirrored(chatId); chat && !chat->isOnScreen())
        loadNewer(chatId);
    // Only the database has the results of steps that we did not hear of.
    if (HookedChat *hooked = m_hooks.chats().find(chatId); hooked && hooked->isLoaded())
        hooked->readStored();
}

void CursorSource::answer(const Request &request, const Action &action, const QString &typed,
                          ActionCallback acted)
{
    if (request.kind == Request::Kind::Failure) {
        continueTurn(request, acted);
        return;
    }
    if (HookedChat *hooked = m_hooks.chats().find(request.chatId); hooked && isHeldRequest(request)) {
        m_hooks.gate().answer(*hooked, request, action, acted);
        return;
    }
    const auto window = m_windows.reach({request.chatId});
    const auto offer = window ? mirrored(request.chatId)->offer(request.key) : std::nullopt;
    if (offer)
        replyWhenDone(answerFlow(ChatDriver(**window, m_hub.roster, request.chatId), *offer, action, typed),
                      std::move(acted));
    else
        acted(window ? offerIsGone() : window.error());
}

QList<Check> CursorSource::checks()
{
    return m_launcher.checks() << readingChecks(m_hub.roster) << m_selectors.check() << m_stored.check()
                               << m_screen.check();
}

/// The database first, since reading it moves nothing on the desktop.
QCoro::Task<> CursorSource::loadOlder(ChatOrWindow place, ActionCallback acted)
{
    const QString firstId = firstMessageId(m_hub.roster.messages(place.chatId));
    auto reading = m_stored.messages(place.chatId, m_mergers.value(place.chatId).routeIdOf(firstId));
    const Result<Messages> older = co_await reading;
    TrackedChat *chat = mirrored(place.chatId);
    if (!older || !chat) {
        driveOperation(place, {ChatControl::Kind::LoadOlder}, acted);
    } else if (older->isEmpty()) {
        acted(nothingOlder());
    } else {
        chat->storedBefore = *older + chat->storedBefore;
        publishChat(place.chatId);
        acted(EffectCheck([] { return true; }));
    }
}

QCoro::Task<> CursorSource::loadNewer(QString chatId)
{
    auto reading = m_stored.messages(chatId, QString());
    const Result<Messages> newest = co_await reading;
    TrackedChat *chat = mirrored(chatId);
    if (!newest || !chat || chat->isOnScreen())
        co_return;
    const auto &seen = chat->transcript().entries();
    const auto lastSeen = std::find_if(newest->rbegin(), newest->rend(), [&seen](const ElementPtr &stored) {
        return std::ranges::any_of(
            seen, [&stored](const Transcript::Entry &entry) { return entry.element->id == stored->id; });
    });
    // With no message in common there is no telling what lies between.
    if (lastSeen == newest->rend() && !seen.isEmpty())
        co_return;
    if (seen.isEmpty())
        chat->storedBefore.clear();
    chat->storedAfter = Messages(lastSeen.base(), newest->end());
    publishChat(chatId);
}

void CursorSource::driveOperation(const ChatOrWindow &place, const ChatControl &operation,
                                  const ActionCallback &acted)
{
    if (const auto window = m_windows.reach(place))
        replyWhenDone(chatControlFlow(ChatDriver(**window, m_hub.roster, place.chatId), operation), acted);
    else
        acted(window.error());
}

/// As a prompt, with all of a prompt's guarantees.
void CursorSource::continueTurn(const Request &failure, const ActionCallback &acted)
{
    const QString idPrefix = "continue-" + failure.id;
    const bool isOnItsWay =
        std::ranges::any_of(m_hub.outbox.entries(), [&idPrefix](const OutboxEntry &entry) {
            return entry.commandId.startsWith(idPrefix) && entry.state != OutboxEntry::State::Failed;
        });
    if (isOnItsWay) {
        acted(Error{code::inProgress, "A Continue is in the outbox already. Wait for it, or discard it."});
        return;
    }
    if (const Result<> taken = m_hub.outbox.submit(
            {idPrefix + randomToken(6), Actor::desk("Continue"), failure.chatId, SendPrompt{"Continue"}}))
        acted(EffectCheck([this, id = failure.id] { return !m_hub.inbox.contains(id); }));
    else
        acted(taken.error());
}

TrackedChat *CursorSource::mirrored(const QString &chatId) const
{
    CursorWindow *window = chatId.isEmpty() ? nullptr : m_windows.find({chatId});
    return window ? window->chats().find(chatId) : nullptr;
}

} // namespace cr::cursor
