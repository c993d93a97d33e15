#include "services/operators/CommandRunner.h"

#include "base/Random.h"
#include "hub/ChatChoice.h"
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

void CommandRunner::operate(const Actor &actor, const QString &chatId, const ChatControl &operation,
                            const Done &done)
{
    submit(actor, chatId, operation, done);
}

void CommandRunner::prompt(const Actor &actor, const QString &chatId, const QString &text, const Done &done)
{
    submit(actor, chatId, SendPrompt{text}, done);
}

void CommandRunner::setMode(const Actor &actor, const QString &chatId, const QString &mode, const Done &done)
{
    if (const Chat *chat = m_hub.roster.chat(chatId); chat && chat->inputAvailable && modeOf(*chat) == mode)
        done(Outcome::done());
    else
        operate(actor, chatId, {ChatControl::Kind::SetMode, mode}, done);
}

void CommandRunner::show(const Actor &actor, const QString &chatId, const Done &done)
{
    // A chat that cannot be brought on screen is read without that.
    const Chat *chat = m_hub.roster.chat(chatId);
    if (chat && (!chat->can(Ability::Reveal) || chatShownBeside(chatId, m_hub.roster) == chat->id))
        done(Outcome::done());
    else
        operate(actor, chatId, {ChatControl::Kind::Reveal}, done);
}

void CommandRunner::callOff(const QString &actorId)
{
    m_calledOffAt.insert(actorId, std::chrono::steady_clock::now());
}

void CommandRunner::submit(const Actor &actor, const QString &chatId, const decltype(Command::what) &what,
                           const Done &done)
{
    if (m_calledOffAt.contains(actor.id) && actor.askedAt <= m_calledOffAt[actor.id]) {
        done({false, code::discarded, "The device that asked for this was revoked."});
        return;
    }
    const auto finish = [done = std::make_shared<Done>(done)](const Outcome &outcome) {
        if (*done)
            std::exchange(*done, {})(outcome);
    };
    const auto onOutcome = [this, finish](const Outcome &outcome) {
        if (outcome.code == code::queued)
            QTimer::singleShot(waitForDelivery, this, [finish, outcome] { finish(outcome); });
        else
            finish(outcome);
    };
    m_hub.outbox.submitStep({"operator:" + randomToken(12), actor, chatId, what}, this, onOutcome, onOutcome);
}

} // namespace cr
