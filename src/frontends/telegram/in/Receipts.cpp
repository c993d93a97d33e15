#include "frontends/telegram/in/Receipts.h"

#include "frontends/telegram/in/CommandSubmitter.h"
#include "frontends/telegram/in/Targets.h"
#include "frontends/telegram/out/Home.h"
#include "frontends/telegram/out/Posts.h"
#include "frontends/telegram/out/Topics.h"

#include <QSet>

#include <algorithm>

using namespace std::chrono_literals;

namespace cr::telegram {
namespace {
constexpr std::chrono::seconds waitCountsAfter = 2s;
/// An unconfirmed prompt may still turn up in the transcript.
constexpr std::chrono::minutes doubtEndsAfter = 10min;
} // namespace

Receipts::Receipts(const Context &context) : m_context(context)
{
    connect(&context.hub.outbox, &Outbox::outcome, this, &Receipts::onOutcome);
    for (const OutboxEntry &entry : context.hub.outbox.entries()) {
        if (entry.state == OutboxEntry::State::Failed || entry.state == OutboxEntry::State::Unknown)
            onOutcome(entry.commandId, {false, code::unknown, entry.reason});
    }
}

void Receipts::submit(const Update &update, const QString &chatId, const QString &text,
                      const QList<Image> &images)
{
    const ops::Call call{.actor = senderOf(update),
                         .arguments = {{"chatId", chatId}, {"text", text}},
                         .id = PromptId{m_context.bot.id, update.at, update.messageId}.toString(),
                         .images = images,
                         .writtenAt = update.writtenAt};
    // A reply to any of its messages finds the chat.
    QSet<qint64> messageIds{update.messageId};
    for (const Message &message : update.messages)
        messageIds.insert(message.id);
    messageIds.remove(0);
    for (const qint64 messageId : std::as_const(messageIds))
        m_context.posts.save(m_context.posts.open({Targets::keyOfPrompt(update.at.chat, messageId),
                                                   m_context.hub.roster.resolve(chatId), update.at}));
    m_ticket = update.ticket;
    // Its outcomes come to onOutcome(), as those of an earlier run do.
    m_context.operations.call("command:send_message", call);
    m_ticket.reset();
}

void Receipts::onOutcome(const QString &commandId, const Outcome &outcome)
{
    const auto id = PromptId::parse(commandId);
    const PostPtr receipt =
        id ? m_context.posts.find(Targets::keyOfPrompt(id->at.chat, id->messageId)) : nullptr;
    if (!id || !receipt || id->bot != m_context.bot.id || !m_context.home.trusts(id->at.chat))
        return;
    const bool hasSpoken = !receipt->parts.isEmpty();
    if (outcome.code == code::queued) {
        QTimer::singleShot(waitCountsAfter, this, [this, id = *id, receipt] { tellOfWait(id, receipt); });
    } else if (outcome.ok) {
        const bool isObvious = m_context.topics.chatIn(id->at) == receipt->chatId && !hasSpoken &&
                               !m_context.posts.find("failure/" + commandId);
        write(*id, receipt,
              {.text = isObvious ? Text() : "Sent to " + Text::bold(m_context.topics.nameOf(receipt->chatId)),
               .namesItsChat = true});
    } else {
        write(*id, receipt, {.text = hasSpoken ? Text(outcome.message) : Text()});
        if (outcome.code != code::discarded)
            tellOfFailure(*id, receipt, outcome.message);
    }
}

void Receipts::tellOfWait(const PromptId &id, const PostPtr &receipt)
{
    const auto entry = entryOf(id);
    const bool hasCardHere =
        std::ranges::count(m_context.hub.inbox.requests(), id.toString(), &Request::key) > 0 &&
        id.at.chat == m_context.home.chat();
    if (!entry || hasCardHere || entry->state >= OutboxEntry::State::Sending)
        return;
    Content content{"⏳ Not sent yet. " + Text(entry->reason) +
                    (entry->state == OutboxEntry::State::Held ? " See /inbox." : "")};
    if (const auto steering = m_context.hub.inbox.find(entry->steerHandle))
        content.keyboard = keyboardFor({steering->action});
    write(id, receipt, content);
}

/// The words stay in Telegram, so the entry need not stay in the outbox, which nobody may ever look at.
void Receipts::tellOfFailure(const PromptId &id, const PostPtr &receipt, const QString &reason)
{
    const auto discard = [this, id](OutboxEntry::State state) {
        if (const auto entry = entryOf(id); entry && entry->state == state)
            m_context.operations.call(
                "command:discard",
                {Actor::desk("Telegram"), {{"chatId", entry->chatId}, {"promptId", entry->commandId}}});
    };
    write(id, m_context.posts.open({"failure/" + id.toString(), receipt->chatId, id.at}),
          {.text = "⚠️ " + Text(reason), .isLoud = true}, [this, discard] {
              discard(OutboxEntry::State::Failed);
              QTimer::singleShot(doubtEndsAfter, this, [discard] { discard(OutboxEntry::State::Unknown); });
          });
}

void Receipts::write(const PromptId &id, const PostPtr &post, Content content,
                     const std::function<void()> &then)
{
    content.replyTo = id.messageId;
    m_context.posts.write(post, content, Priority::Reply, [then, ticket = m_ticket] {
        if (then)
            then();
    });
}

std::optional<OutboxEntry> Receipts::entryOf(const PromptId &id) const
{
    const QList<OutboxEntry> entries = m_context.hub.outbox.entries();
    const auto entry = std::ranges::find(entries, id.toString(), &OutboxEntry::commandId);
    return entry == entries.end() ? std::nullopt : std::optional(*entry);
}

} // namespace cr::telegram
