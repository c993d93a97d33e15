#include "frontends/telegram/in/Orders.h"

#include "services/access/Names.h"

namespace cr::telegram {

Command commandFrom(const Update &update, const QString &chatId, decltype(Command::what) what)
{
    return {.actor = cleanName(update.from.name, QString::number(update.from.id)) + " on Telegram",
            .chatId = chatId,
            .what = std::move(what),
            .actorId = TelegramUsers::actorIdOf(update.from.id),
            .writtenAt = update.writtenAt};
}

Orders::Orders(const Context &context) : m_context(context)
{
    connect(&context.hub.outbox, &Outbox::outcome, this, [this](const QString &id, const Outcome &outcome) {
        if (const Done done = m_waiting.take(id))
            done(outcome);
    });
}

void Orders::submit(const Update &update, Command command, Done done, int step)
{
    // An earlier step may have taken long enough for the user to be removed.
    if (!m_context.users.allows(update.from.id))
        return;
    command.id = QString("telegram/%1/%2/%3").arg(m_context.bot.id).arg(update.id).arg(step);
    m_waiting.insert(command.id, std::move(done));
    m_context.hub.outbox.submit(std::move(command));
}

} // namespace cr::telegram
