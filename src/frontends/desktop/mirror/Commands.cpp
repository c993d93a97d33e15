#include "frontends/desktop/mirror/Commands.h"

#include "base/Random.h"
#include "frontends/desktop/Parts.h"

namespace cr::desktop {

Commands::Commands(Outbox &outbox, QObject *parent) : QObject(parent), m_outbox(outbox)
{
    connect(&outbox, &Outbox::outcome, this, &Commands::onOutcome);
}

void Commands::press(const QString &handle, const QString &typed)
{
    submit(handle, {}, Answer{.handle = handle, .text = typed});
}

void Commands::stop(const QString &chatId)
{
    submit("stop", chatId, Operation{Operation::Kind::Stop});
}

void Commands::reveal(const QString &chatId)
{
    submit("reveal", chatId, Operation{Operation::Kind::Reveal});
}

void Commands::loadOlder(const QString &chatId)
{
    submit("older", chatId, Operation{Operation::Kind::LoadOlder});
}

void Commands::discard(const QString &promptId)
{
    submit("discard", {}, DiscardPrompt{promptId});
}

void Commands::dismissFailure()
{
    m_failure.clear();
    m_failedId.clear();
    emit changed();
}

bool Commands::sendPrompt(const QString &chatId, const QString &text)
{
    const QString commandId = submit("prompt", chatId, SendPrompt{text});
    m_underWay.remove(commandId);
    emit changed();
    // A prompt is refused, or stored, before submit() returns.
    return m_failedId != commandId;
}

QString Commands::submit(const QString &subject, const QString &chatId, const decltype(Command::what) &what)
{
    const QString commandId = "desk-" + randomToken(12);
    m_underWay.insert(commandId, subject);
    dismissFailure();
    m_outbox.submit({.id = commandId, .actor = deskActor, .chatId = chatId, .what = what});
    return commandId;
}

void Commands::onOutcome(const QString &commandId, const Outcome &outcome)
{
    // The second case is an effect that came late.
    if (!m_underWay.remove(commandId) && commandId != m_failedId)
        return;
    if (!outcome.ok || commandId == m_failedId) {
        m_failure = outcome.ok ? QString() : outcome.message;
        m_failedId = outcome.ok ? QString() : commandId;
    }
    emit changed();
}

} // namespace cr::desktop
