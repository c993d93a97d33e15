#include "hub/PromptQueue.h"

#include "base/Logging.h"
#include "base/Random.h"
#include "hub/Inbox.h"

#include <algorithm>

namespace cr {
namespace {

constexpr qsizetype maxPrompts = 200;

Error unknownPrompt()
{
    return {code::unknownPrompt, "That prompt is no longer in the outbox."};
}

std::optional<Request> questionAbout(const Prompt &prompt)
{
    const bool draftInTheWay = prompt.state == Prompt::State::Queued && !prompt.draft.isEmpty();
    if (prompt.state != Prompt::State::Held && !draftInTheWay)
        return std::nullopt;
    return Request{.chatId = prompt.chatId,
                   .key = prompt.commandId,
                   .kind = Request::Kind::Prompt,
                   .description = prompt.reason,
                   .draft = prompt.draft,
                   .actions = {{"Discard", Action::Type::Reject}, {"Send anyway", Action::Type::Approve}}};
}

Request steeringOffer(const Prompt &prompt)
{
    return {.chatId = prompt.chatId,
            .key = prompt.commandId,
            .kind = Request::Kind::Control,
            .actions = {{"Steer now", Action::Type::Other, "steer"}}};
}

} // namespace

PromptQueue::PromptQueue(Database &database, Inbox &inbox, Clock clock)
    : m_store(database), m_inbox(inbox), m_clock(std::move(clock))
{
}

Result<> PromptQueue::restore()
{
    const auto stored = m_store.load();
    if (!stored)
        return stored.error();
    m_prompts = *stored;
    publish();
    return {};
}

std::optional<Prompt> PromptQueue::find(const QString &commandId) const
{
    const auto found = std::ranges::find(m_prompts, commandId, &Prompt::commandId);
    return found == m_prompts.end() ? std::nullopt : std::optional(*found);
}

std::optional<Outcome> PromptQueue::outcomeOf(const Prompt &prompt)
{
    if (prompt.state == Prompt::State::Sending || prompt.reason.isEmpty())
        return std::nullopt;
    if (prompt.state == Prompt::State::Failed)
        return Outcome{false, code::inputFailed, prompt.reason};
    if (prompt.state == Prompt::State::Unknown)
        return Outcome{false, prompt.interrupted ? QString(code::unknown) : QString(code::notConfirmed),
                       prompt.reason};
    return Outcome{true, code::queued, prompt.reason};
}

Result<> PromptQueue::accept(const Command &command, const SendPrompt &content)
{
    if (m_prompts.size() >= maxPrompts)
        return Error{code::outboxFull, "The outbox is full. Discard some of its prompts, then send again."};
    Prompt prompt;
    prompt.commandId = command.id;
    prompt.chatId = command.chatId;
    prompt.actor = command.actor;
    prompt.actorId = command.actorId;
    prompt.text = content.text;
    prompt.images = content.images;
    prompt.editHandle = content.editHandle;
    prompt.onlyIfIdle = content.onlyIfIdle;
    prompt.waitingSince = command.writtenAt.isValid() ? command.writtenAt : m_clock();
    if (auto saved = m_store.save(prompt); !saved)
        return saved;
    m_prompts.append(prompt);
    publish();
    return {};
}

void PromptQueue::update(Prompt prompt)
{
    const bool offersSteering = prompt.state == Prompt::State::Queued && prompt.canSteer && !prompt.steers;
    prompt.steerHandle =
        offersSteering ? m_inbox.assignHandles(steeringOffer(prompt)).actions.first().handle : QString();
    const auto listed = std::ranges::find(m_prompts, prompt.commandId, &Prompt::commandId);
    if (listed == m_prompts.end())
        return;
    const Prompt before = std::exchange(*listed, prompt);
    if (static_cast<const OutboxEntry &>(before) == prompt)
        return;
    publish();
    if (const auto outcome = outcomeOf(prompt); outcome && outcome->ok && outcome != outcomeOf(before))
        emit waiting(prompt.commandId, *outcome);
}

Result<> PromptQueue::save(const Prompt &prompt)
{
    auto saved = m_store.save(prompt);
    if (saved)
        update(prompt);
    return saved;
}

void PromptQueue::hold(Prompt prompt, const QString &cause)
{
    if (prompt.onlyIfIdle) {
        drop(prompt, {false, code::notNow, cause + u'.'});
        return;
    }
    prompt.state = Prompt::State::Held;
    prompt.reason = cause + ", so it goes only if you say so.";
    warnIfFailed(m_store.save(prompt));
    update(prompt);
}

void PromptQueue::handBack(Prompt prompt, Prompt::State state, const QString &reason)
{
    if (prompt.onlyIfIdle && state == Prompt::State::Failed) {
        drop(prompt, {false, code::inputFailed, reason});
        return;
    }
    const auto listed = find(prompt.commandId);
    const bool waits =
        listed && (listed->state == Prompt::State::Queued || listed->state == Prompt::State::Held);
    prompt.state = state;
    prompt.reason = reason;
    prompt.draft.clear();
    const Result<> saved = m_store.save(prompt);
    warnIfFailed(saved);
    // On disk it still waits. Called failed, it might be written anew and then go twice after a restart.
    if (!saved && waits) {
        prompt.state = Prompt::State::Held;
        prompt.reason = "This prompt has not been sent. " + saved.error().message;
    }
    update(prompt);
    if (const auto outcome = outcomeOf(prompt); outcome && !outcome->ok)
        emit settled(prompt, *outcome);
}

void PromptQueue::drop(const Prompt &prompt, const Outcome &outcome)
{
    // The outcome is stored first: a crash in between must not forget the command's id.
    emit settled(prompt, outcome);
    warnIfFailed(m_store.remove(prompt.commandId));
    unlist(prompt.commandId);
}

Result<> PromptQueue::discard(const QString &commandId)
{
    const auto prompt = find(commandId);
    if (!prompt)
        return unknownPrompt();
    if (prompt->state == Prompt::State::Sending)
        return Error{code::inProgress, "That prompt is being sent. Wait for its result."};
    if (auto removed = m_store.remove(commandId); !removed)
        return removed;
    unlist(commandId);
    if (prompt->state == Prompt::State::Queued || prompt->state == Prompt::State::Held)
        emit settled(*prompt, {false, code::discarded, "The prompt was discarded, and not sent."});
    return {};
}

Result<Prompt> PromptQueue::keepDraft(const QString &chatId, const QString &text)
{
    Prompt draft;
    draft.commandId = "draft-" + randomToken(12);
    draft.chatId = chatId;
    draft.text = text;
    draft.state = Prompt::State::Failed;
    draft.reason =
        "This is the draft from the chat's input. It was set aside for a prompt and may not have been "
        "put back, so it is kept here.";
    draft.waitingSince = m_clock();
    if (const auto saved = m_store.save(draft); !saved)
        return saved.error();
    return draft;
}

void PromptQueue::releaseDraft(const Prompt &draft, bool isBack)
{
    if (isBack) {
        warnIfFailed(m_store.remove(draft.commandId));
        return;
    }
    m_prompts.append(draft);
    publish();
}

void PromptQueue::answer(const Request &request, const Action &action, const QString &, ActionCallback acted)
{
    Result<> done;
    if (action.role == "steer")
        done = steer(request.key);
    else
        done = action.type == Action::Type::Reject ? discard(request.key) : sendAnyway(request);
    if (done)
        acted(EffectCheck([] { return true; }));
    else
        acted(done.error());
}

Result<> PromptQueue::steer(const QString &commandId)
{
    auto prompt = find(commandId);
    if (!prompt)
        return unknownPrompt();
    prompt->steers = true;
    prompt->awaitsRetry = false;
    update(*prompt);
    return {};
}

Result<> PromptQueue::sendAnyway(const Request &request)
{
    auto prompt = find(request.key);
    if (!prompt)
        return unknownPrompt();
    prompt->state = Prompt::State::Queued;
    prompt->reason.clear();
    prompt->draft.clear();
    prompt->draftToSetAside = request.draft;
    prompt->waitingSince = m_clock();
    prompt->awaitsRetry = false;
    prompt->waitsForDesk = false;
    return save(*prompt);
}

void PromptQueue::unlist(const QString &commandId)
{
    m_prompts.removeIf([&commandId](const Prompt &prompt) { return prompt.commandId == commandId; });
    publish();
}

void PromptQueue::publish()
{
    QHash<QString, QList<Request>> questions;
    for (const Prompt &prompt : std::as_const(m_prompts)) {
        if (const auto question = questionAbout(prompt))
            questions[prompt.chatId].append(*question);
        if (!prompt.steerHandle.isEmpty())
            questions[prompt.chatId].append(steeringOffer(prompt));
    }
    const QSet<QString> asking(questions.keyBegin(), questions.keyEnd());
    for (const QString &chatId : std::exchange(m_chatsAsking, asking) | asking)
        m_inbox.post(this, chatId, questions.value(chatId));
    emit changed();
}

} // namespace cr
