#include "hub/Outbox.h"

#include "base/Logging.h"
#include "hub/Inbox.h"
#include "hub/Roster.h"

#include <QRegularExpression>

#include <algorithm>

namespace cr {
namespace {

constexpr qsizetype longestPrompt = 100'000;

Error staleHandle()
{
    return {code::stale, "That request has changed or is gone, so nothing was clicked. Look at it again."};
}

Error missingChat(const QString &chatId)
{
    if (chatId.isEmpty())
        return {code::noChat, "No chat is open. Open an agent chat in Cursor, then try again."};
    return {code::unknownChat, "That chat is not open in Cursor. Open it there, or choose another."};
}

/// One kind of line end, and no control characters, which an editor would drop or act on.
QString cleanPrompt(QString text)
{
    static const QRegularExpression controls(R"([^\P{Cc}\n\t])");
    return text.replace("\r\n", "\n").replace(u'\r', u'\n').remove(controls);
}

} // namespace

Outbox::Outbox(Database &database, const Roster &roster, Inbox &inbox, EventLog &events, const Timing &timing)
    : m_roster(roster), m_inbox(inbox), m_events(events), m_timing(timing), m_outcomes(database),
      m_confirmations(roster), m_prompts(database, inbox, timing.clock),
      m_sender(m_prompts, roster, m_lanes, m_confirmations, timing)
{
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

void Outbox::submit(Command command)
{
    if (repeatIfKnown(command.id))
        return;
    command.chatId = m_roster.resolve(command.chatId);
    const Result<> started = std::visit([&](const auto &what) { return start(command, what); }, command.what);
    if (started)
        return;
    warnIfFailed(m_outcomes.save(command.id, Outcome::failed(started.error())));
    emit outcome(command.id, Outcome::failed(started.error()));
}

QList<OutboxEntry> Outbox::entries() const
{
    return {m_prompts.prompts().begin(), m_prompts.prompts().end()};
}

bool Outbox::repeatIfKnown(const QString &commandId)
{
    if (m_unsettledClicks.contains(commandId))
        return true;
    if (const auto prompt = m_prompts.find(commandId)) {
        if (const auto current = PromptQueue::outcomeOf(*prompt))
            emit outcome(commandId, *current);
        return true;
    }
    const auto stored = m_outcomes.find(commandId);
    const std::optional<Outcome> known = stored ? *stored : Outcome::failed(stored.error());
    if (known)
        emit outcome(commandId, *known);
    return known.has_value();
}

Result<> Outbox::start(const Command &command, const SendPrompt &prompt)
{
    const QString text = cleanPrompt(prompt.text);
    if (text.trimmed().isEmpty())
        return Error{code::badRequest, "The prompt is empty. Write something, then send it."};
    if (text.size() > longestPrompt)
        return Error{code::badRequest, "The prompt is over 100,000 characters. Shorten it, or name a file."};
    // While Cursor is away or loading there is no telling which chats exist, so a prompt for any may wait.
    if (command.chatId.isEmpty() || (m_roster.isComplete() && !m_roster.chat(command.chatId)))
        return missingChat(command.chatId);
    return m_prompts.accept(command, text);
}

Result<> Outbox::start(const Command &command, const Answer &answer)
{
    const auto target = m_inbox.find(answer.handle);
    if (!target)
        return staleHandle();
    const Request &request = target->request;
    const bool rejects = target->action.type == Action::Type::Reject;
    if (answer.intent == (rejects ? Answer::Intent::Approve : Answer::Intent::Reject))
        return Error{code::wrongAction, "That handle gives the opposite answer, so nothing was clicked. Send "
                                        "the handle of the action that you mean."};
    const bool namesOtherChat = !command.chatId.isEmpty() && command.chatId != request.chatId;
    if (namesOtherChat || (answer.requestId != request.id && m_inbox.contains(answer.requestId)))
        return Error{code::wrongAction, "That handle belongs to another chat or request, so nothing was "
                                        "clicked. Send the handle of the action that you mean."};

    const auto act = [this, handle = answer.handle](const Acted &acted) {
        // The request may have changed while this waited for its lane.
        if (const auto current = m_inbox.find(handle))
            current->owner->answer(current->request, current->action, acted);
        else
            acted(staleHandle());
    };
    const QString kind = rejects ? QString("reject") : QString("approve");
    const QString detail =
        request.command.isEmpty() ? target->action.label : target->action.label + ": " + request.command;
    return enqueue({command.id, "request/" + request.id, {kind, command.actor, request.chatId, detail}, act});
}

Result<> Outbox::start(const Command &command, const StopAgent &)
{
    if (!m_roster.chat(command.chatId))
        return missingChat(command.chatId);
    const auto act = [this, chatId = command.chatId](const Acted &acted) {
        if (ChatSource *source = m_roster.sourceOf(chatId))
            source->stop(m_roster.resolve(chatId), acted);
        else
            acted(missingChat(chatId));
    };
    return enqueue({command.id, "stop/" + command.chatId, {"stop", command.actor, command.chatId}, act});
}

Result<> Outbox::start(const Command &command, const DiscardPrompt &discard)
{
    auto discarded = m_prompts.discard(discard.promptId);
    if (discarded)
        settle(command.id, Outcome::done(), {"discard", command.actor, command.chatId});
    return discarded;
}

Result<> Outbox::enqueue(const Click &click)
{
    if (std::ranges::find(m_unsettledClicks, click.subject) != m_unsettledClicks.end())
        return Error{code::inProgress, "That is being done already. Wait for its result."};
    // Stored first, so this is what a repeat of the id finds after a crash.
    const Outcome interrupted{
        false, code::unknown,
        "The relay stopped while it was doing this. Check the chat before you try again."};
    if (auto saved = m_outcomes.save(click.commandId, interrupted); !saved)
        return saved;

    m_unsettledClicks.insert(click.commandId, click.subject);
    const Chat *chat = m_roster.chat(click.event.chatId);
    const QString lane = chat ? chat->windowId : QString();
    m_lanes.run(lane, [this, click, lane] { perform(click, lane); });
    return {};
}

void Outbox::perform(const Click &click, const QString &lane)
{
    const auto effect = std::make_shared<Effect>();
    const Outcome notConfirmed{false, code::notConfirmed,
                               "Cursor has not reacted. Check the chat before you try again."};
    // The wait starts now, so that a window which does not answer is reported on time too.
    m_confirmations.watch(
        click.subject,
        {.effect = [effect] { return *effect && (*effect)(); },
         .confirmed = [this, click] { settle(click.commandId, Outcome::done(), click.event); },
         .overdue = [this, click, notConfirmed] { settle(click.commandId, notConfirmed, click.event); },
         .overdueAfter = m_timing.confirmWithin,
         .forgetAfter = m_timing.correctClickWithin});

    click.act([this, click, lane, effect](Result<Effect> acted) {
        if (acted) {
            *effect = *acted;
            m_confirmations.check();
        } else {
            m_confirmations.cancel(click.subject);
            settle(click.commandId, Outcome::failed(acted.error()), click.event);
        }
        m_lanes.release(lane);
    });
}

void Outbox::settle(const QString &commandId, const Outcome &result, Event event)
{
    m_unsettledClicks.remove(commandId);
    warnIfFailed(m_outcomes.save(commandId, result));
    event.result = result.ok ? QString("ok") : result.code;
    m_events.record(event);
    emit outcome(commandId, result);
}

} // namespace cr
