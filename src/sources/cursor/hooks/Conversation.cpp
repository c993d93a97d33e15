#include "sources/cursor/hooks/Conversation.h"

#include "base/Reversed.h"

#include <QSet>

#include <algorithm>

namespace cr::cursor {
namespace {

using WrittenEnd = TranscriptUpdate::End;

/// Older turns are on disk by then.
constexpr qsizetype maxHeardTurns = 50;

ChatEntry toolCallOf(const HookCall &call)
{
    ChatEntry step = ChatEntry::toolCall(call.event.tool, call.event.arguments);
    step.toolCallId = toolCallIdOf(call);
    return step;
}

/// A transcript has no results, and may have no tools at all.
QList<ChatEntry> withStoredResults(const Turn &written, const Turn *stored)
{
    if (!stored)
        return written.steps;
    if (!written.hasTools() && stored->steps.size() > written.steps.size())
        return stored->steps;
    QHash<QString, const ChatEntry *> results;
    for (const ChatEntry &step : stored->steps)
        results.insert(step.id, &step);
    QList<ChatEntry> steps = written.steps;
    for (ChatEntry &step : steps) {
        // Other tools are matched by their order alone, which is too weak to claim a result.
        const bool isTellable = step.action == tool_action::shell || step.action == tool_action::edit;
        if (const ChatEntry *result = results.value(step.id); result && isTellable) {
            step.output = result->output;
            step.outcome = result->outcome;
        }
    }
    return steps;
}

/// Some versions give the hook all of a turn's text in one piece.
bool repeatsAllText(const ChatEntry &heard, const QList<ChatEntry> &written)
{
    if (heard.kind != ChatEntry::Kind::Assistant)
        return false;
    QString all;
    for (const ChatEntry &step : written)
        all += step.text;
    return all.simplified().remove(u' ') == heard.text.simplified().remove(u' ');
}

} // namespace

QString toolCallIdOf(const HookCall &call)
{
    return call.event.toolCallId.isEmpty() ? call.id : call.event.toolCallId.simplified();
}

void Conversation::takeTranscript(const TranscriptUpdate &update)
{
    const TurnList before = update.isFromStart ? std::exchange(m_transcript, {}) : TurnList();
    m_transcript.append(update.messages);
    m_transcriptEnd = update.end;
    m_transcriptModifiedAt = update.modifiedAt;
    // The user has gone back to an earlier message.
    if (hasTranscript())
        m_heard.removeIf(
            [&](const HeardTurn &turn) { return before.find(turn.id) && !m_transcript.find(turn.id); });
}

void Conversation::takeStored(const QList<ChatEntry> &messages, bool isWhole)
{
    m_stored = {};
    m_stored.append(messages);
    m_isStoredWhole = isWhole;
}

void Conversation::hear(const HookCall &call)
{
    using enum HookEvent::Kind;
    const HookEvent::Kind kind = call.event.kind;
    if (kind == Prompt) {
        beginTurn(call);
    } else if (kind == BeforeShell || kind == BeforeTool) {
        HeardTurn &turn = turnOf(call);
        if (std::ranges::count(turn.steps, toolCallIdOf(call), &ChatEntry::toolCallId) > 0)
            return;
        ChatEntry &step = addHeardStep(turn, toolCallOf(call));
        step.isRunning = true;
        turn.startTimes.insert(step.id, call.startedAt);
    } else if (kind == AfterTool || kind == ToolFailed || kind == FileEdited) {
        finishTool(call);
    } else if (kind == Response && !call.event.isOfSubagent() && !call.event.text.trimmed().isEmpty()) {
        addHeardStep(turnOf(call), ChatEntry::said(ChatEntry::Kind::Assistant, call.event.text));
    }
}

void Conversation::markSkipped(const QString &toolCallId)
{
    for (HeardTurn &turn : reversed(m_heard)) {
        const auto step = std::ranges::find(turn.steps, toolCallId, &ChatEntry::toolCallId);
        if (step == turn.steps.end())
            continue;
        step->isRunning = false;
        step->outcome = ToolCall::Outcome::Skipped;
        return;
    }
}

void Conversation::markAnswered(const QDateTime &at)
{
    if (m_heard.isEmpty())
        return;
    HeardTurn &turn = m_heard.last();
    for (ChatEntry &step : turn.steps)
        step.isRunning = step.isRunning && turn.startTimes.value(step.id) > at;
}

void Conversation::addNote(const QString &action, const QString &text)
{
    if (!m_heard.isEmpty())
        addHeardStep(m_heard.last(), ChatEntry::toolCall(action, {{"description", text}}));
}

WrittenEnd Conversation::endOfLastTurn() const
{
    return hasTranscript() && allTurns().last().written ? m_transcriptEnd : WrittenEnd::None;
}

QString Conversation::firstPrompt() const
{
    for (const Records &turn : allTurns()) {
        if (const Turn *record = turn.written ? turn.written : turn.heard; record->prompt)
            return record->prompt->text;
    }
    return {};
}

QList<ChatEntry> Conversation::lastSteps() const
{
    const QList<Records> turns = allTurns();
    QList<ChatEntry> steps = turns.isEmpty() ? QList<ChatEntry>() : stepsOf(turns.last());
    for (ChatEntry &step : steps)
        step.id.prepend(turns.last().id + u'.');
    return steps;
}

bool Conversation::visitBackwards(const std::function<bool(const ChatEntry &)> &visit) const
{
    const QList<Records> turns = allTurns();
    for (const Records &turn : reversed(turns)) {
        const QList<ChatEntry> steps = stepsOf(turn);
        for (ChatEntry step : reversed(steps)) {
            step.id.prepend(turn.id + u'.');
            step.isRunning = step.isRunning && &turn == &turns.last();
            if (!visit(step))
                return false;
        }
        auto prompt = turn.heard && turn.heard->prompt ? turn.heard->prompt : std::nullopt;
        if (!prompt && turn.written)
            prompt = turn.written->prompt;
        if (!prompt)
            continue;
        prompt->id = turn.id;
        if (!visit(*prompt))
            return false;
    }
    return true;
}

QList<Conversation::Records> Conversation::writtenTurns() const
{
    QList<Records> turns;
    // A chat may be older than its transcript.
    const QList<Turn> &stored = m_stored.turns();
    const Turn *shared = hasTranscript() ? m_stored.find(m_transcript.turns().first().id) : nullptr;
    for (const Turn &turn : stored) {
        if (hasTranscript() && (!shared || &turn >= shared))
            break;
        turns.append({hasTranscript() ? "old-" + turn.id : turn.id, &turn});
    }
    for (const Turn &turn : m_transcript.turns()) {
        // A part of the database numbers the repeats of a prompt differently.
        const bool isSameTurn = turn.prompt && m_stored.find(turn.id) &&
                                (m_isStoredWhole || m_transcript.countOf(*turn.prompt) == 1);
        turns.append({turn.id, &turn, isSameTurn ? m_stored.find(turn.id) : nullptr});
    }
    return turns;
}

QList<Conversation::Records> Conversation::allTurns() const
{
    QList<Records> turns = writtenTurns();
    const auto indexOf = [&turns](const QString &id) {
        return std::ranges::find(turns.crbegin(), turns.crend(), id, &Records::id).base() - turns.cbegin() -
               1;
    };
    for (const HeardTurn &heard : m_heard) {
        if (const qsizetype same = indexOf(heard.id); same >= 0) {
            turns[same].heard = &heard;
            continue;
        }
        const qsizetype previous = indexOf(heard.afterTurnId);
        const bool isFirst = heard.afterTurnId.isEmpty() && hasTranscript() &&
                             (turns.size() == 1 || &heard != &m_heard.last());
        const qsizetype at = previous >= 0 || isFirst ? previous + 1 : turns.size();
        // Cursor may write a prompt in other words than it gave the hook.
        if (at < turns.size() && std::ranges::count(m_heard, turns[at].id, &HeardTurn::id) == 0)
            turns[at] = {heard.id, turns[at].written, turns[at].stored, &heard};
        else
            turns.insert(at, {.id = heard.id, .heard = &heard});
    }
    return turns;
}

QList<ChatEntry> Conversation::stepsOf(const Records &turn)
{
    const auto written = turn.written ? withStoredResults(*turn.written, turn.stored) : QList<ChatEntry>();
    return turn.heard ? withHeardSteps(written, *turn.heard) : written;
}

QList<ChatEntry> Conversation::withHeardSteps(const QList<ChatEntry> &written, const HeardTurn &heard)
{
    QSet<QString> writtenIds;
    for (const ChatEntry &step : written)
        writtenIds.insert(step.id);
    QHash<QString, const ChatEntry *> unplaced;
    QHash<QString, QString> followers;
    for (const ChatEntry &step : heard.steps) {
        if (!writtenIds.contains(step.id) && repeatsAllText(step, written))
            continue;
        unplaced.insert(step.id, &step);
        if (!writtenIds.contains(step.id) && step.kind == ChatEntry::Kind::Tool)
            followers.insert(heard.afterStepIds.value(step.id), step.id);
    }

    QList<ChatEntry> steps;
    const auto addFollowers = [&] {
        while (const auto *next =
                   unplaced.take(followers.value(steps.isEmpty() ? QString() : steps.last().id)))
            steps.append(*next);
    };
    addFollowers();
    for (const ChatEntry &step : written) {
        const ChatEntry *same = unplaced.take(step.id);
        // Nothing tells a hook of a Skip at the desk.
        const bool knowsMore = same && (same->outcome != ToolCall::Outcome::Unknown ||
                                        step.outcome == ToolCall::Outcome::Unknown);
        steps.append(knowsMore ? *same : step);
        addFollowers();
    }
    for (const ChatEntry &step : heard.steps) {
        if (unplaced.contains(step.id))
            steps.append(step);
    }
    return steps;
}

void Conversation::beginTurn(const HookCall &call)
{
    HeardTurn turn;
    turn.prompt = ChatEntry::said(ChatEntry::Kind::Human, call.event.text);
    turn.generation = call.event.turnId;
    const QString signature = signatureOf(*turn.prompt);
    const QList<Records> turns = allTurns();

    // The transcript may have this prompt already, or an earlier one with the same words.
    const Records last = turns.value(turns.size() - 1);
    const bool isWritten = hasTranscript() && !last.heard && last.id.startsWith(signature) &&
                           (m_transcriptModifiedAt >= call.startedAt ||
                            (last.written->steps.isEmpty() && m_transcriptEnd == WrittenEnd::None));
    const auto hasSameWords = [&signature](const Records &other) { return other.id.startsWith(signature); };
    turn.id = isWritten ? last.id
                        : numberedId(signature, static_cast<int>(std::ranges::count_if(turns, hasSameWords)));
    turn.afterTurnId = last.id;
    addHeardTurn(turn);
}

/// If its prompt was not heard, the call belongs to the newest turn that is written, or to one that is not
/// yet.
Conversation::HeardTurn &Conversation::turnOf(const HookCall &call)
{
    const QString generation = call.event.isOfSubagent() ? QString() : call.event.turnId;
    const auto known = std::ranges::find_if(m_heard.rbegin(), m_heard.rend(), [&](const HeardTurn &turn) {
        return generation.isEmpty() || turn.generation.isEmpty() || turn.generation == generation;
    });
    if (known != m_heard.rend()) {
        if (known->generation.isEmpty())
            known->generation = generation;
        return *known;
    }

    const QList<Records> turns = allTurns();
    const Records last = turns.value(turns.size() - 1);
    HeardTurn turn;
    turn.generation = generation;
    turn.afterTurnId = last.id;
    turn.id = "heard-" + call.id;
    const bool isOver = m_transcriptEnd != WrittenEnd::None && m_transcriptModifiedAt < call.startedAt;
    if (last.written && !last.heard && !isOver) {
        turn.id = last.id;
        turn.stepCounts = last.written->stepCounts;
        // The step that this call is about may be written already.
        const bool isResponse = call.event.kind == HookEvent::Kind::Response;
        const QString signature = signatureOf(
            isResponse ? ChatEntry::said(ChatEntry::Kind::Assistant, call.event.text) : toolCallOf(call));
        for (const ChatEntry &step : reversed(last.written->steps)) {
            const bool isThisStep = step.id.startsWith(signature);
            if (isThisStep)
                --turn.stepCounts[signature];
            if (isThisStep || step.kind != ChatEntry::Kind::Tool)
                break;
        }
    }
    return addHeardTurn(turn);
}

Conversation::HeardTurn &Conversation::addHeardTurn(HeardTurn turn)
{
    if (m_heard.size() >= maxHeardTurns)
        m_heard.removeFirst();
    return m_heard.emplace_back(std::move(turn));
}

ChatEntry &Conversation::addHeardStep(HeardTurn &turn, const ChatEntry &step)
{
    const QList<Records> turns = allTurns();
    const auto records = std::ranges::find(turns, &turn, &Records::heard);
    const QList<ChatEntry> before = records == turns.end() ? turn.steps : stepsOf(*records);
    ChatEntry &added = turn.addStep(step);
    turn.afterStepIds.insert(added.id, before.isEmpty() ? QString() : before.last().id);
    return added;
}

void Conversation::finishTool(const HookCall &call)
{
    const HookEvent &event = call.event;
    HeardTurn &turn = turnOf(call);
    const ChatEntry told = toolCallOf(call);
    auto found =
        std::ranges::find(turn.steps.rbegin(), turn.steps.rend(), told.toolCallId, &ChatEntry::toolCallId);
    // An edit's result has no id.
    if (found == turn.steps.rend())
        found = std::ranges::find_if(turn.steps.rbegin(), turn.steps.rend(), [&told](const ChatEntry &step) {
            return step.outcome == ToolCall::Outcome::Unknown && step.action == told.action &&
                   step.details == told.details;
        });
    ChatEntry &step = found == turn.steps.rend() ? addHeardStep(turn, told) : *found;
    const bool wasSkipped = step.outcome == ToolCall::Outcome::Skipped;
    step.takeResult(event.text);
    step.edits = event.edits;
    if (event.kind != HookEvent::Kind::ToolFailed)
        return;
    const bool isSkipped = wasSkipped || event.status == "permission_denied";
    step.outcome = isSkipped ? ToolCall::Outcome::Skipped : ToolCall::Outcome::Failed;
    if (isSkipped)
        step.output.clear();
}

} // namespace cr::cursor
