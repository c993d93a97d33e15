#include "sources/cursor/hooks/HookedChat.h"

#include "base/InThread.h"

#include <algorithm>

namespace cr::cursor {
namespace {

using Phase = TurnState::Phase;

constexpr int storedPageSize = 200;

Error nothingOlderOnDisk()
{
    return {code::nothingOlder, HookedChat::tr("Cursor has saved no older messages of this chat.")};
}

} // namespace

HookedChat::HookedChat(QString chatId, ChatDatabase &database) : m_id(std::move(chatId)), m_database(database)
{
}

bool HookedChat::hear(const HookCall &call)
{
    if (!turn.hear(call))
        return false;
    if (call.event.kind == HookEvent::Kind::Prompt)
        error.clear();
    whenLoaded([this, call] { m_conversation.hear(call); });
    return true;
}

void HookedChat::read(const LogEvent &event)
{
    if (event.kind == LogEvent::Kind::Resumed)
        whenLoaded([this, at = event.at] { m_conversation.markAnswered(at); });
    turn.read(event);
}

void HookedChat::takeTranscript(const TranscriptUpdate &update)
{
    if (update.modifiedAt.isValid()) {
        m_conversation.takeTranscript(update);
        turn.noteSign(update.modifiedAt);
        error = update.error;
    }
    if (!m_isLoaded && !m_conversation.hasTranscript())
        readStored();
    else
        finishLoading();
}

void HookedChat::readStored()
{
    if (std::exchange(m_isReadingStored, true))
        return;
    whenFinished(this, m_database.read(m_id, {}, storedPageSize), [this](const Result<StoredPage> &page) {
        m_isReadingStored = false;
        if (page && !page->messages.isEmpty()) {
            // Older pages stay, if they lead up to this one.
            const auto joint = std::ranges::find(m_stored, page->messages.first().id, &ChatEntry::id);
            const qsizetype keptCount = joint == m_stored.end() ? 0 : joint - m_stored.begin();
            m_hasOlderStored = keptCount > 0 ? m_hasOlderStored : page->hasOlder;
            m_stored = m_stored.first(keptCount) + page->messages;
            m_conversation.takeStored(m_stored, !m_hasOlderStored);
        }
        finishLoading();
    });
}

void HookedChat::loadOlder(const ActionCallback &acted)
{
    const auto showOlder = [this, acted] {
        const qsizetype shownBefore = messages().size();
        m_view.showOlder();
        update();
        acted(messages().size() > shownBefore ? Result<EffectCheck>([] { return true; })
                                              : nothingOlderOnDisk());
    };
    if (m_view.hasOlder() || (!m_stored.isEmpty() && !m_hasOlderStored)) {
        showOlder();
        return;
    }
    const QString beforeId = m_stored.isEmpty() ? QString() : m_stored.first().id;
    // The hub needs its answer even if this chat goes meanwhile.
    whenFinished(parent(), m_database.read(m_id, beforeId, storedPageSize),
                 [this, self = QPointer(this), beforeId, acted, showOlder](const Result<StoredPage> &page) {
                     if (!self) {
                         acted(nothingOlderOnDisk());
                         return;
                     }
                     if (page && beforeId == m_stored.value(0).id) {
                         m_stored = page->messages + m_stored;
                         m_hasOlderStored = page->hasOlder;
                         m_conversation.takeStored(m_stored, !m_hasOlderStored);
                     }
                     showOlder();
                 });
}

void HookedChat::holdCommand(HookLink *link)
{
    m_commands.removeAll(nullptr);
    m_commands.append(link);
    followLink(link);
}

void HookedChat::holdStop(HookLink *link, std::chrono::milliseconds delay)
{
    releaseStop();
    m_stop = link;
    m_stopDelay = QDeadlineTimer(delay, Qt::PreciseTimer);
    followLink(link);
}

void HookedChat::releaseStop()
{
    if (m_stop)
        m_stop->answer({});
}

void HookedChat::releaseCommands(const std::function<QJsonObject(const HookCall &)> &replyTo) const
{
    for (HookLink *link : heldCommands())
        link->answer(replyTo(link->call()));
}

void HookedChat::notePermission(const HookCall &call, const QString &permission)
{
    if (permission == "deny")
        whenLoaded([this, toolCallId = toolCallIdOf(call)] { m_conversation.markSkipped(toolCallId); });
    else if (permission == "ask")
        turn.addCard(call);
    update();
}

void HookedChat::addNote(const QString &action, const QString &text)
{
    whenLoaded([this, action, text] { m_conversation.addNote(action, text); });
    update();
}

QList<HookLink *> HookedChat::heldCommands() const
{
    QList<HookLink *> held;
    for (HookLink *link : m_commands) {
        if (link && !link->isAnswered())
            held.append(link);
    }
    return held;
}

HookLink *HookedChat::heldStop() const
{
    // With a card waiting, a follow-up would abort what it is for.
    const bool isFree =
        turn.hasEnded() && turn.cards().isEmpty() && heldCommands().isEmpty() && m_stopDelay.hasExpired();
    return isFree && m_stop && !m_stop->isAnswered() ? m_stop.data() : nullptr;
}

void HookedChat::update()
{
    if (turn.phase() == Phase::Working)
        releaseStop();
    for (HookLink *link : heldCommands()) {
        if (turn.isObsolete(link->call()))
            link->answer(hook_reply::deny("The turn has ended."));
    }
    if (m_isLoaded)
        m_view.update(m_conversation, turn.phase() == Phase::Working && !turn.waitsAtDesk());
    emit changed();
}

void HookedChat::whenLoaded(const std::function<void()> &change)
{
    if (m_isLoaded)
        change();
    else
        m_earlyChanges.append(change);
}

void HookedChat::finishLoading()
{
    m_isLoaded = true;
    for (const auto &change : std::exchange(m_earlyChanges, {}))
        change();
    const TranscriptUpdate::End end = m_conversation.endOfLastTurn();
    if (end != TranscriptUpdate::End::None && !(turn.hasEnded() && end == TranscriptUpdate::End::Completed))
        turn.endAsWritten(end == TranscriptUpdate::End::Failed ? Phase::Failed : Phase::Ended,
                          m_conversation.transcriptModifiedAt());
    update();
}

void HookedChat::followLink(HookLink *link) const
{
    link->hold();
    connect(link, &HookLink::withdrawn, this, &HookedChat::update);
    connect(link, &HookLink::ended, this, &HookedChat::update);
}

} // namespace cr::cursor
