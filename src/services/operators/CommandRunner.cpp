#include "services/operators/CommandRunner.h"

#include "base/Random.h"
#include "hub/Hub.h"

namespace cr {
namespace {
constexpr std::chrono::seconds waitForDelivery{4};
}

bool mayArrive(const Outcome &outcome)
{
    return outcome.ok || outcome.code == code::unknown || outcome.code == code::notConfirmed;
}

QString modeOf(const Chat &chat)
{
    // Ask's id.
    return chat.mode.currentLabel().toLower().replace("chat", "ask");
}

CommandRunner::CommandRunner(Hub &hub) : m_hub(hub)
{
    connect(&hub.outbox, &Outbox::outcome, this, [this](const QString &commandId, const Outcome &outcome) {
        if (!m_waiting.contains(commandId))
            return;
        // Later, so that the next step finds the lane free and the roster up to date.
        QTimer::singleShot(outcome.code == code::queued ? waitForDelivery : std::chrono::seconds(0), this,
                           [this, commandId, outcome] { finish(commandId, outcome); });
    });
}

void CommandRunner::operate(const Director &director, const QString &chatId, const ChatControl &operation,
                            Done done)
{
    submit(director, {.chatId = chatId, .what = operation}, std::move(done));
}

void CommandRunner::prompt(const Director &director, const QString &chatId, const QString &text, Done done)
{
    submit(director, {.chatId = chatId, .what = SendPrompt{text}}, std::move(done));
}

void CommandRunner::setMode(const Director &director, const QString &chatId, const QString &mode, Done done)
{
    if (const Chat *chat = m_hub.roster.chat(chatId); chat && chat->inputAvailable && modeOf(*chat) == mode)
        done(Outcome::done());
    else
        operate(director, chatId, {ChatControl::Kind::SetMode, mode}, std::move(done));
}

void CommandRunner::show(const Director &director, const QString &chatId, Done done)
{
    // A chat that cannot be brought on screen is read without that.
    const Chat *chat = m_hub.roster.chat(chatId);
    if (chat && (!chat->can(Ability::Reveal) || chatShownBeside(chatId, m_hub.roster) == chat->id))
        done(Outcome::done());
    else
        operate(director, chatId, {ChatControl::Kind::Reveal}, std::move(done));
}

void CommandRunner::callOff(const QString &actorId)
{
    m_calledOffAt.insert(actorId, std::chrono::steady_clock::now());
}

void CommandRunner::submit(const Director &director, Command command, Done done)
{
    if (m_calledOffAt.contains(director.actorId) && director.orderedAt <= m_calledOffAt[director.actorId]) {
        done({false, code::discarded, "The device that asked for this was revoked."});
        return;
    }
    command.id = "errand:" + randomToken(12);
    command.actor = director.actor;
    command.actorId = director.actorId;
    m_waiting.emplace(command.id, std::move(done));
    m_hub.outbox.submit(std::move(command));
}

void CommandRunner::finish(const QString &commandId, const Outcome &outcome)
{
    if (const Done done = m_waiting.take(commandId))
        done(outcome);
}

} // namespace cr
