#include "sources/cursor/state/TrackedChat.h"

#include "base/Random.h"
#include "hub/PromptMark.h"
#include "model/LastLine.h"
#include "sources/cursor/state/ChatCondition.h"

#include <algorithm>

namespace cr::cursor {
namespace {

using Entry = Transcript::Entry;

bool isPrompt(const Entry &entry)
{
    return entry.element->as<HumanMessage>() != nullptr;
}

} // namespace

void TrackedChat::apply(const ChatChange &change)
{
    const bool wasWorking = isWorking(m_facts);
    const bool isStoppedNow = change.facts && (change.facts->stopClicks > m_facts.stopClicks ||
                                               (change.facts->status == ChatPanelState::Status::Cancelled &&
                                                m_facts.status != change.facts->status));
    if (!std::exchange(m_isOnScreen, true))
        storedAfter.clear();
    if (change.facts) {
        // Continue must not submit a choice that its user has not seen.
        if (change.facts->selection != m_facts.selection && !isChoosing)
            m_nonces.remove("question");
        m_isStopping = m_isStopping || change.facts->stopClicks > m_facts.stopClicks;
        m_facts = *change.facts;
    }
    ChatChange withOutcomes = change;
    for (Item &item : withOutcomes.items)
        item = outcomes.follow(item, isStoppedNow);
    m_transcript.apply(withOutcomes, m_facts.endIsMounted);
    m_mayHaveUnseenRows =
        m_facts.isVirtual && !m_facts.endIsMounted && (m_mayHaveUnseenRows || isWorking(m_facts));
    followTurn(wasWorking);
    renewLastLine(change.facts.has_value());
    renewNonces();
}

void TrackedChat::leaveScreen()
{
    m_isOnScreen = false;
    m_mayHaveUnseenRows = true;
    m_transcript.unmountAll();
    m_nonces.clear();
}

bool TrackedChat::isActive() const
{
    if (!m_isOnScreen)
        return tab && (tab->isWorking || tab->isWaiting);
    return isWorking(m_facts) || m_facts.background.subagents > 0 || wantsUser(m_facts) ||
           std::ranges::any_of(m_transcript.entries(), &Entry::asks);
}

QString TrackedChat::lastLine() const
{
    return storedAfter.isEmpty() ? m_lastLine : lastLineOf(*storedAfter.last());
}

bool TrackedChat::lacksAnswer() const
{
    const auto &entries = m_transcript.entries();
    const auto lastSaid = std::find_if(entries.rbegin(), entries.rend(), [](const Entry &entry) {
        return isPrompt(entry) || entry.element->as<AssistantMessage>() || entry.element->as<Plan>();
    });
    return lastSaid != entries.rend() && lastSaid->element->id == m_endedTurn && !m_mayHaveUnseenRows &&
           m_facts.status != ChatPanelState::Status::Cancelled;
}

QString TrackedChat::requestKeyOf(const ButtonGroup &offer) const
{
    return offer.hasOwnId ? offer.key : m_nonces.value(offer.key);
}

std::optional<ButtonGroup> TrackedChat::offer(const QString &requestKey) const
{
    if (!m_isOnScreen)
        return std::nullopt;
    for (const Entry &entry : m_transcript.entries()) {
        if (entry.offer && entry.isMounted && requestKeyOf(*entry.offer) == requestKey)
            return *entry.offer;
    }
    const auto found = std::ranges::find_if(
        m_facts.offers, [&](const ButtonGroup &one) { return requestKeyOf(one) == requestKey; });
    return found == m_facts.offers.end() ? std::nullopt : std::optional(*found);
}

ElementPtr TrackedChat::elementOffering(const ButtonGroup &offer) const
{
    const auto &entries = m_transcript.entries();
    const auto found = std::ranges::find_if(entries, [&offer](const Entry &entry) {
        return entry.isMounted && entry.offer && entry.offer->key == offer.key;
    });
    return found == entries.end() ? nullptr : found->element;
}

bool TrackedChat::hasResolved(const Element &card) const
{
    const QString toolCallId = toolCallIdIn(card);
    const auto &entries = m_transcript.entries();
    return std::any_of(entries.rbegin(), entries.rend(), [&](const Entry &entry) {
        const auto *call = entry.isMounted && !entry.asks() ? entry.element->as<ToolCall>() : nullptr;
        return call && call->toolCallId == toolCallId &&
               (!toolCallId.isEmpty() || entry.element->id == card.id);
    });
}

bool TrackedChat::continues(const TrackedChat &provisional) const
{
    const auto &entries = m_transcript.entries();
    const auto &earlier = provisional.m_transcript.entries();
    if (entries.isEmpty())
        return false;
    if (!earlier.isEmpty())
        return *entries.first().element == *earlier.first().element;
    // The same nodes could as well be showing an older chat now, so only the first prompt proves it.
    const auto *first = entries.first().element->as<HumanMessage>();
    return first && std::ranges::count_if(entries, isPrompt) == 1 &&
           haveSameWords(first->text, provisional.m_facts.lastDraft);
}

/// A prompt that has only just been sent has no answer either, so a turn is over only if we saw it end,
/// or found it that way.
void TrackedChat::followTurn(bool wasWorking)
{
    const auto &entries = m_transcript.entries();
    const bool isFirstSight = !std::exchange(m_hasBeenSeen, true) && !entries.isEmpty() &&
                              m_facts.status == ChatPanelState::Status::Idle;
    // The status can read "completed" while a request waits.
    if (isWorking(m_facts) || wantsUser(m_facts) || std::ranges::any_of(entries, &Entry::asks)) {
        m_endedTurn.clear();
        return;
    }
    if (!wasWorking && !(isFirstSight && isPrompt(entries.last())))
        return;
    const auto prompt = std::find_if(entries.rbegin(), entries.rend(), isPrompt);
    if (prompt != entries.rend() && !std::exchange(m_isStopping, false))
        m_endedTurn = prompt->element->id;
    m_answerDue.setRemainingTime(answerFollowsWithin);
}

/// Every client is sent every chat's last line, so it must not follow an answer token by token.
void TrackedChat::renewLastLine(bool factsChanged)
{
    const auto &entries = m_transcript.entries();
    auto newest = entries.rbegin();
    if (isWorking(m_facts) && !entries.isEmpty() && newest->element->as<AssistantMessage>())
        ++newest;
    newest = std::find_if(newest, entries.rend(),
                          [](const Entry &entry) { return makesLastLine(*entry.element); });
    const ElementPtr said = newest == entries.rend() ? nullptr : newest->element;
    // The status can read "completed" while an answer still grows.
    const bool isGrowing = said && m_lastSaid && said->id == m_lastSaid->id && said->as<AssistantMessage>() &&
                           !factsChanged && isSureOfLastTurn();
    if (said == m_lastSaid || isGrowing)
        return;
    m_lastSaid = said;
    m_lastLine = said ? lastLineOf(*said) : QString();
}

void TrackedChat::renewNonces()
{
    QHash<QString, QString> nonces;
    const auto renew = [&](const ButtonGroup &offer) {
        if (!offer.hasOwnId)
            nonces.insert(offer.key,
                          m_nonces.contains(offer.key) ? m_nonces[offer.key] : "nonce:" + randomToken(12));
    };
    for (const Entry &entry : m_transcript.entries()) {
        if (entry.offer)
            renew(*entry.offer);
    }
    std::ranges::for_each(m_facts.offers, renew);
    m_nonces = nonces;
}

} // namespace cr::cursor
