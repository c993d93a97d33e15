#include "sources/cursor/CursorSource.h"

#include "base/Random.h"
#include "base/os/LocalSocketName.h"
#include "hub/Hub.h"
#include "sources/cursor/ReadingChecks.h"
#include "sources/cursor/drive/Flows.h"

#include <QCryptographicHash>

#include <algorithm>

// GCC 12 miscompiles temporaries inside a co_await expression, so each awaited thing has a name.
namespace cr::cursor {
namespace {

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

QString firstMessageId(const Messages &messages)
{
    // Thoughts have ids of our own making.
    const auto first =
        std::ranges::find_if(messages, [](const ElementPtr &element) { return !element->as<Thought>(); });
    return first == messages.end() ? QString() : (*first)->id;
}

} // namespace

CursorSource::CursorSource(Hub &hub, PageScript script, SettingsStore &settings)
    : m_hub(hub), m_selectors(settings.current().selectorsPath, std::move(script)),
      m_stored(settings.current().cursorDatabasePath),
      m_windows(
          hub, *this, *this, settings.current().cdpUrl,
          {m_selectors.script(), settings.current().pollInterval, instanceName(settings.current().dataDir)}),
      m_autoReveal(hub, [this] { return m_windows.untouchedFor(); }), m_launcher(settings),
      m_screen(settings.current())
{
    connect(&m_selectors, &SelectorsFile::changed, &m_windows, &WindowSet::reinstall);
    connect(&m_windows, &WindowSet::selectorsRejected, &m_selectors, &SelectorsFile::reject);
    connect(&m_windows, &WindowSet::portSeen, &m_launcher, &Launcher::notePort);
    connect(&m_launcher, &Launcher::explained, &m_windows, &WindowSet::explainAbsence);
    connect(&settings, &SettingsStore::changed, this,
            [this, &settings](const Settings &before) { apply(settings.current(), before); });
    m_autoReveal.setDelay(settings.current().autoRevealAfter);
}

void CursorSource::apply(const Settings &settings, const Settings &before)
{
    m_selectors.setPath(settings.selectorsPath);
    m_autoReveal.setDelay(settings.autoRevealAfter);
    if (settings.cursorDatabasePath != before.cursorDatabasePath)
        m_stored.setDatabasePath(settings.cursorDatabasePath);
    if (settings.cdpUrl != before.cdpUrl || settings.pollInterval != before.pollInterval)
        m_windows.reattach(settings.cdpUrl, settings.pollInterval);
}

void CursorSource::sendPrompt(PromptJob job)
{
    const auto window = m_windows.reach({job.chatId});
    if (!window) {
        job.finish(
            {.end = PromptAttempt::End::Postponed, .reason = window.error().message, .isOutOfReach = true});
        return;
    }
    std::optional<Offer> replaced;
    if (const auto edit = m_hub.inbox.find(job.editHandle))
        replaced = mirrored(job.chatId)->offer(edit->request.key);
    if (job.editHandle.isEmpty() || replaced) {
        const Driver driver(**window, m_hub.roster, job.chatId);
        sendPromptFlow(driver, std::move(job), replaced);
    } else {
        job.finish({PromptAttempt::End::Failed,
                    "The queued prompt that this was to replace has changed or gone, so this was not sent."});
    }
}

bool CursorSource::wouldInterrupt(const Place &place, const Operation &operation) const
{
    CursorWindow *window = m_windows.find(place);
    const MirroredChat *chat = mirrored(place.chatId);
    const bool movesNothing = operation.kind == Operation::Kind::Stop && chat && chat->isOnScreen();
    return window && !movesNothing && window->page().presence().isTyping;
}

void CursorSource::operate(const Place &place, const Operation &operation, Acted acted)
{
    if (operation.kind == Operation::Kind::LoadOlder)
        loadOlder(place, acted);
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

void CursorSource::takePicture(const Place &place, std::function<void(Result<Image>)> reply)
{
    if (const auto window = m_windows.reach(place))
        replyWhenDone(pictureFlow(Driver(**window, m_hub.roster, {})), std::move(reply));
    else
        reply(window.error());
}

void CursorSource::catchUp(const QString &chatId)
{
    if (const MirroredChat *chat = mirrored(chatId); chat && !chat->isOnScreen())
        loadNewer(chatId);
}

void CursorSource::answer(const Request &request, const Action &action, const QString &typed, Acted acted)
{
    if (request.kind == Request::Kind::Failure) {
        continueTurn(request, acted);
        return;
    }
    const auto window = m_windows.reach({request.chatId});
    const auto offer = window ? mirrored(request.chatId)->offer(request.key) : std::nullopt;
    if (offer)
        replyWhenDone(answerFlow(Driver(**window, m_hub.roster, request.chatId), *offer, action, typed),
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
QCoro::Task<> CursorSource::loadOlder(Place place, Acted acted)
{
    auto reading = m_stored.messages(place.chatId, firstMessageId(m_hub.roster.messages(place.chatId)));
    const Result<Messages> older = co_await reading;
    MirroredChat *chat = mirrored(place.chatId);
    if (!older || !chat) {
        driveOperation(place, {Operation::Kind::LoadOlder}, acted);
    } else if (older->isEmpty()) {
        acted(nothingOlder());
    } else {
        chat->storedBefore = *older + chat->storedBefore;
        m_windows.publishChat(place.chatId);
        acted(Effect([] { return true; }));
    }
}

QCoro::Task<> CursorSource::loadNewer(QString chatId)
{
    auto reading = m_stored.messages(chatId, QString());
    const Result<Messages> newest = co_await reading;
    MirroredChat *chat = mirrored(chatId);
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
    m_windows.publishChat(chatId);
}

void CursorSource::driveOperation(const Place &place, const Operation &operation, const Acted &acted)
{
    if (const auto window = m_windows.reach(place))
        replyWhenDone(operationFlow(Driver(**window, m_hub.roster, place.chatId), operation), acted);
    else
        acted(window.error());
}

/// As a prompt, with all of a prompt's guarantees.
void CursorSource::continueTurn(const Request &failure, const Acted &acted)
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
    m_hub.outbox.submit({idPrefix + randomToken(6), "Continue", failure.chatId, SendPrompt{"Continue"}});
    acted(Effect([this, id = failure.id] { return !m_hub.inbox.contains(id); }));
}

MirroredChat *CursorSource::mirrored(const QString &chatId) const
{
    CursorWindow *window = chatId.isEmpty() ? nullptr : m_windows.find({chatId});
    return window ? window->chats().find(chatId) : nullptr;
}

} // namespace cr::cursor
