#include "hub/Outbox.h"

#include "base/Reversed.h"
#include "hub/AutomaticAnswer.h"
#include "hub/ClosedChat.h"
#include "hub/Inbox.h"
#include "hub/Roster.h"
#include "model/json/Json.h"

#include <QRegularExpression>

#include <algorithm>

namespace cr {
namespace {

constexpr qsizetype maxPromptLength = 100'000;
constexpr qsizetype maxTappedRequests = 50;

Error staleHandle()
{
    return {code::stale, "That request has changed or is gone, so nothing was clicked. Look at it again."};
}

/// Such as "Run, by Pixel 8".
QString whatAndWho(const Event &answer)
{
    return answer.detail.section(": ", 0, 0) + ", by " + answer.actor;
}

/// Whether a prompt follows the message that a client saw last. One that we do not know is no proof of that.
bool hasLaterTurn(const Messages &messages, const QString &lastSeenId)
{
    bool hasPassedPrompt = false;
    for (const ElementPtr &element : reversed(messages)) {
        if (element->id == lastSeenId)
            return hasPassedPrompt;
        hasPassedPrompt = hasPassedPrompt || element->as<HumanMessage>();
    }
    return false;
}

Error blockedBy(const Request &request)
{
    return {code::blocked,
            request.risk.value_or(Risk()).reason + " So it is blocked, and cannot be run from here."};
}

Result<Inbox::Target> recheck(const Inbox &inbox, const QString &handle, bool isAutomatic)
{
    const auto target = inbox.find(handle);
    if (!target ||
        (isAutomatic && std::ranges::count(inbox.requests(), target->request.id, &Request::id) > 0))
        return staleHandle();
    return target->isWithheld ? blockedBy(target->request) : Result<Inbox::Target>(*target);
}

QString loggedPartOf(const Request &request)
{
    if (!request.isApproval() && request.kind != Request::Kind::Decision)
        return {};
    return ": " + (request.command.isEmpty() ? request.description : request.command);
}

/// One kind of line end, and no control characters, which an editor would drop or act on.
QString cleanPrompt(QString text)
{
    static const QRegularExpression controls(R"([^\P{Cc}\n\t])");
    return text.replace("\r\n", "\n").replace(u'\r', u'\n').remove(controls);
}

bool isOffered(ChatControl::Kind kind, const Chat &chat)
{
    using enum ChatControl::Kind;
    static const QMap<ChatControl::Kind, Abilities> needs{{Stop, Ability::Stop | Ability::StopAtNextStep},
                                                          {Reveal, Ability::Reveal},
                                                          {NewChat, Ability::NewChat},
                                                          {ListModes, Ability::Modes},
                                                          {SetMode, Ability::Modes},
                                                          {ListModels, Ability::Models},
                                                          {SetModel, Ability::Models},
                                                          {SetToggle, Ability::Models},
                                                          {ListJobs, Ability::Reveal}};
    return !needs.contains(kind) || chat.abilities.testAnyFlags(needs[kind]);
}

Error notOffered(ChatControl::Kind kind)
{
    if (kind == ChatControl::Kind::Stop)
        return {code::unsupported, "That chat cannot be stopped from here. Stop it at the desk."};
    return {code::unsupported, "That cannot be done to this chat from here. Do it at the desk."};
}

} // namespace

Error remoteIsPaused()
{
    return {code::paused, "Remote control is paused, so nothing was done. Resume it on the computer."};
}

Error missingChat(const QString &chatId)
{
    if (chatId.isEmpty())
        return {code::noChat, "No chat is open. Open an agent chat, then try again."};
    return chatIsNotOpen();
}

Outbox::Outbox(Database &database, const Roster &roster, Inbox &inbox, EventLog &events,
               OutcomeStore &outcomes, const Timing &timing)
    : m_roster(roster), m_inbox(inbox), m_events(events), m_outcomes(outcomes), m_confirmations(roster),
      m_prompts(database, inbox, timing.clock), m_sender(m_prompts, roster, m_lanes, m_confirmations, timing),
      m_actions(m_lanes, m_confirmations, timing)
{
    connect(&m_actions, &ActionRunner::settled, this, &Outbox::settle);
    connect(this, &Outbox::outcome, this, &Outbox::settleBatches);
    connect(this, &Outbox::outcome, this, std::bind_front(&Completions::deliver, &m_completions));
    connect(&m_prompts, &PromptQueue::changed, this, &Outbox::entriesChanged);
    connect(&m_prompts, &PromptQueue::waiting, this, &Outbox::outcome);
    connect(&m_prompts, &PromptQueue::settled, this, [this](const Prompt &prompt, const Outcome &result) {
        settle(prompt.commandId, result, {"prompt", prompt.actor, prompt.chatId});
    });
}

Result<> Outbox::restore()
{
    auto restored = m_prompts.restore();
    m_sender.recover();
    return restored;
}

Result<> Outbox::submit(Command command, QObject *context, const OutcomeCallback &done,
                        const OutcomeCallback &changed)
{
    // A command may be settled before start() returns, so its caller has to be waiting by then.
    m_completions.add(command.id, context, done, changed);
    const std::optional<Outcome> known = knownOutcomeOf(command.id);
    if (known && (known->ok || isProvisional(*known))) {
        emit outcome(command.id, *known);
        return {};
    }
    if (!known && isUnderWay(command.id))
        return {};

    command.chatId = m_roster.resolve(command.chatId);
    const auto begin = [&]() -> Result<> {
        if (known)
            return Error{known->code, known->message};
        if (isPausedFor(command.actor) && !std::holds_alternative<DiscardPrompt>(command.what))
            return remoteIsPaused();
        return std::visit([&](const auto &what) { return start(command, what); }, command.what);
    };
    Result<> begun = begin();
    if (!begun) {
        m_completions.forget(command.id);
        if (!known)
            m_outcomes.save(command.id, Outcome::failed(begun.error()));
        emit outcome(command.id, Outcome::failed(begun.error()));
    }
    return begun;
}

void Outbox::submitStep(const Command &command, QObject *context, const OutcomeCallback &done,
                        const OutcomeCallback &changed)
{
    if (const Result<> taken = submit(command, context, done, changed); !taken)
        QMetaObject::invokeMethod(
            context, [done, refusal = Outcome::failed(taken.error())] { done(refusal); },
            Qt::QueuedConnection);
}

void Outbox::withdrawPromptsOf(const QString &actorId)
{
    withdrawWhere([&actorId](const Prompt &prompt) { return prompt.actorId == actorId; },
                  "The device that sent this prompt was revoked, so it was not sent.");
}

void Outbox::withdrawPromptsFor(const QString &chatId, const QString &reason)
{
    withdrawWhere([&chatId](const Prompt &prompt) { return prompt.chatId == chatId; }, reason);
}

void Outbox::withdrawWhere(const std::function<bool(const Prompt &)> &matches, const QString &reason)
{
    for (const Prompt &prompt : QList<Prompt>(m_prompts.prompts())) {
        if (matches(prompt) && (prompt.state == Prompt::State::Queued || prompt.state == Prompt::State::Held))
            m_prompts.handBack(prompt, Prompt::State::Failed, reason);
    }
}

void Outbox::setRemotePaused(bool isPaused)
{
    m_sender.holdPromptsOfDevices(isPaused);
    if (std::exchange(m_isRemotePaused, isPaused) != isPaused)
        emit pauseChanged();
}

QList<OutboxEntry> Outbox::entries() const
{
    return {m_prompts.prompts().begin(), m_prompts.prompts().end()};
}

bool Outbox::repeatIfKnown(const QString &commandId)
{
    const std::optional<Outcome> known = knownOutcomeOf(commandId);
    if (known)
        emit outcome(commandId, *known);
    return known || isUnderWay(commandId);
}

bool Outbox::isUnderWay(const QString &commandId) const
{
    return m_actions.isUnsettled(commandId) || m_batches.contains(commandId) || m_prompts.find(commandId);
}

std::optional<Outcome> Outbox::knownOutcomeOf(const QString &commandId) const
{
    if (const auto prompt = m_prompts.find(commandId))
        return PromptQueue::outcomeOf(*prompt);
    return isUnderWay(commandId) ? std::nullopt : m_outcomes.find(commandId);
}

Result<> Outbox::start(const Command &command, const SendPrompt &prompt)
{
    const QString text = cleanPrompt(prompt.text);
    if (text.trimmed().isEmpty())
        return Error{code::badRequest, "The prompt is empty. Write something, then send it."};
    if (text.size() > maxPromptLength)
        return Error{code::badRequest, "The prompt is over 100,000 characters. Shorten it, or name a file."};
    // While a source is away or loading there is no telling which chats it has, so a prompt for any may wait.
    if (command.chatId.isEmpty() ||
        (m_roster.sourceInfo(command.chatId).isListComplete && !m_roster.chat(command.chatId)))
        return missingChat(command.chatId);
    if (const Chat *chat = m_roster.chat(command.chatId); chat && !chat->can(Ability::Prompt))
        return Error{code::unsupported, "That chat takes no prompts from here. Write to it at the desk."};
    if (!prompt.editHandle.isEmpty()) {
        const auto edited = m_inbox.find(prompt.editHandle);
        if (!edited || edited->action.role != "edit" || edited->request.chatId != command.chatId)
            return staleHandle();
    }
    return m_prompts.accept(command, {text, prompt.images, prompt.editHandle, prompt.onlyIfIdle});
}

Result<> Outbox::start(const Command &command, const Answer &answer)
{
    const auto target = m_inbox.find(answer.handle);
    if (!target)
        return whyStale(answer.handle);
    const Request &request = target->request;
    if (target->isWithheld)
        return blockedBy(request);
    const bool rejects = target->action.type == Action::Type::Reject;
    const bool approves = !rejects && target->action.type != Action::Type::Other;
    if ((answer.intent == Answer::Intent::Approve && !approves) ||
        (answer.intent == Answer::Intent::Reject && !rejects))
        return Error{code::wrongAction, "That handle does something else, so nothing was clicked. Send the "
                                        "handle of the action that you mean."};
    const bool namesOtherChat = !command.chatId.isEmpty() && command.chatId != request.chatId;
    if (namesOtherChat || (answer.requestId != request.id && m_inbox.contains(answer.requestId)))
        return Error{code::wrongAction, "That handle belongs to another chat or request, so nothing was "
                                        "clicked. Send the handle of the action that you mean."};

    if (target->action.role == "reveal")
        return start({.id = command.id, .actor = command.actor, .chatId = request.chatId},
                     ChatControl{ChatControl::Kind::Reveal});

    const bool isAutomatic = command.id == automaticAnswerId(request.id);
    if (request.risk && !isAutomatic)
        m_outcomes.save(automaticAnswerId(request.id),
                        {false, code::stale, "A user has answered that request."});
    const auto act = [this, isAutomatic, handle = answer.handle,
                      typed = cleanPrompt(answer.text)](const ActionCallback &acted) {
        // The request may have changed while this waited for its lane.
        if (const auto current = recheck(m_inbox, handle, isAutomatic))
            current->owner->answer(current->request, current->action, typed, acted);
        else
            acted(current.error());
    };
    if (request.isApproval())
        m_tapped = m_tapped.mid(m_tapped.size() - maxTappedRequests)
                   << TappedRequest{command.id, request.actions};
    const QString kind = approves ? QString("approve") : QString("press");
    // A questionnaire's options do not exclude each other, or its Continue.
    const bool standsAlone =
        target->action.type == Action::Type::Other && request.kind == Request::Kind::Question;
    return enqueue({.commandId = command.id,
                    .kind = answer.text.isEmpty() ? PendingAction::Kind::Answer : PendingAction::Kind::Steps,
                    .lane = m_roster.laneOf({request.chatId}),
                    .sourceName = m_roster.sourceInfo(request.chatId).name,
                    .subject = "request/" + (standsAlone ? answer.handle : request.id),
                    .choice = answer.handle,
                    .event = {.kind = rejects ? QString("reject") : kind,
                              .actor = command.actor.name,
                              .chatId = request.chatId,
                              .detail = target->action.label + loggedPartOf(request),
                              .requestId = request.id},
                    .act = act},
                   command.actor);
}

Error Outbox::whyStale(const QString &handle) const
{
    for (const TappedRequest &tapped : reversed(m_tapped)) {
        if (tapped.answer && std::ranges::count(tapped.actions, handle, &Action::handle) > 0)
            return {code::stale,
                    "That was answered already: " + whatAndWho(*tapped.answer) + ". Your tap did nothing."};
    }
    return staleHandle();
}

Result<> Outbox::start(const Command &command, const ApproveAll &all)
{
    if (all.handles.isEmpty())
        return Error{code::stale, "You were shown no request that can be approved, so nothing was clicked."};
    if (auto marked = m_outcomes.markAsBegun(command.id); !marked)
        return marked;
    QStringList ids;
    for (const QString &handle : all.handles)
        ids.append(command.id + u'/' + handle);
    m_batches.insert(command.id, {ids});
    // A refusal reaches the batch as an outcome.
    for (qsizetype at = 0; at < ids.size(); ++at)
        static_cast<void>(submit({.id = ids[at],
                                  .actor = command.actor,
                                  .chatId = command.chatId,
                                  .what = Answer{all.handles[at], Answer::Intent::Approve}}));
    return {};
}

Result<> Outbox::start(const Command &command, const ChatControl &operation)
{
    const bool needsChat = operation.kind != ChatControl::Kind::NewChat;
    const ChatOrWindow place{command.chatId, command.windowId};
    if (!m_roster.sourceOf(place) || (needsChat && place.chatId.isEmpty()))
        return missingChat(command.chatId);
    if (const Chat *chat = m_roster.chat(place.chatId); chat && !isOffered(operation.kind, *chat))
        return notOffered(operation.kind);

    const bool isStop = operation.kind == ChatControl::Kind::Stop;
    const QString choice = isStop ? QString() : operation.choice;
    const auto act = [this, place, operation, isStop](const ActionCallback &acted) {
        if (isStop && hasLaterTurn(m_roster.messages(m_roster.resolve(place.chatId)), operation.choice))
            acted(Error{code::stale, "That turn has ended and another has begun, so nothing was stopped. Tap "
                                     "Stop again to stop this one."});
        else if (ChatSource *source = m_roster.sourceOf(place))
            source->operate({m_roster.resolve(place.chatId), place.windowId}, operation, acted);
        else
            acted(missingChat(place.chatId));
    };
    const auto mustWait = [this, place, operation] {
        const ChatSource *source = m_roster.sourceOf(place);
        return source && source->wouldInterrupt({m_roster.resolve(place.chatId), place.windowId}, operation);
    };
    const QString name = nameOf(operation.kind);
    return enqueue({.commandId = command.id,
                    .kind = isStop ? PendingAction::Kind::Stop : PendingAction::Kind::Steps,
                    .lane = m_roster.laneOf(place),
                    .sourceName = m_roster.sourceInfo(place.chatId).name,
                    .subject = QStringList{name, place.chatId, choice}.join(u'/'),
                    .event = {name, command.actor.name, command.chatId, choice},
                    .act = act,
                    .mustWait = mustWait},
                   command.actor);
}

Result<> Outbox::start(const Command &command, const DiscardPrompt &discard)
{
    auto discarded = m_prompts.discard(discard.promptId);
    if (discarded)
        settle(command.id, Outcome::done(), {"discard", command.actor.name, command.chatId});
    return discarded;
}

Result<> Outbox::enqueue(PendingAction click, const Actor &actor)
{
    // The pause may come while this waits for its lane.
    click.act = [this, actor, act = click.act](const ActionCallback &acted) {
        if (isPausedFor(actor))
            acted(remoteIsPaused());
        else
            act(acted);
    };
    if (const std::optional<Event> other = m_actions.actionOn(click.subject))
        return Error{code::inProgress,
                     other->requestId.isEmpty()
                         ? "That is being done already, for " + other->actor + ". Wait for its result."
                         : "Another tap came first: " + whatAndWho(*other) + ". Yours did nothing."};
    // It may be the agent that is filling the disk, and a Stop that is repeated after a crash runs nothing.
    if (auto marked = m_outcomes.markAsBegun(click.commandId);
        !marked && click.kind != PendingAction::Kind::Stop)
        return marked;
    m_actions.run(click);
    return {};
}

void Outbox::settleBatches(const QString &commandId, const Outcome &result)
{
    const QString batchId = commandId.section(u'/', 0, -2);
    const auto batch = m_batches.find(batchId);
    if (batch == m_batches.end() || !batch->unsettledIds.removeOne(commandId))
        return;
    if (!result.ok && !batch->firstFailure)
        batch->firstFailure =
            Outcome{false, result.code, "Not every request was approved. " + result.message};
    if (!batch->unsettledIds.isEmpty())
        return;
    const Outcome overall = m_batches.take(batchId).firstFailure.value_or(Outcome::done());
    m_outcomes.save(batchId, overall);
    emit outcome(batchId, overall);
}

void Outbox::settle(const QString &commandId, const Outcome &result, Event event)
{
    m_outcomes.save(commandId, result);
    event.result = result.ok ? QString("ok") : result.code;
    // Nothing was tried, and its sender will ask again.
    if (result.code != code::notNow)
        m_events.record(event);
    if (const auto tapped = std::ranges::find(m_tapped, commandId, &TappedRequest::commandId);
        result.ok && tapped != m_tapped.end())
        tapped->answer = event;
    if (result.ok && !event.requestId.isEmpty())
        emit answered(event);
    emit outcome(commandId, result);
}

} // namespace cr
