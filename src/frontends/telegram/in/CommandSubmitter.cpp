#include "frontends/telegram/in/CommandSubmitter.h"

#include "services/access/pairing/DisplayName.h"

#include <algorithm>

namespace cr::telegram {

Command commandFrom(const Update &update, const QString &chatId, decltype(Command::what) what)
{
    return {.actor = cleanName(update.from.name, QString::number(update.from.id)) + " on Telegram",
            .chatId = chatId,
            .what = std::move(what),
            .actorId = TelegramUsers::actorIdOf(update.from.id),
            .writtenAt = update.writtenAt};
}

CommandSubmitter::CommandSubmitter(const Context &context) : m_context(context)
{
    connect(&context.hub.outbox, &Outbox::outcome, this, [this](const QString &id, const Outcome &outcome) {
        if (const Done done = m_waiting.take(id).done) {
            done(outcome);
            emit settled();
        }
    });
}

void CommandSubmitter::submit(const Update &update, Command command, Done done, int step)
{
    // An earlier step may have taken long enough for the user to be removed.
    if (!m_context.users.allows(update.from.id))
        return;
    command.id = QString("telegram/%1/%2/%3").arg(m_context.bot.id).arg(update.id).arg(step);
    const auto *operation = std::get_if<Operation>(&command.what);
    const bool prepares = operation && (operation->kind == Operation::Kind::NewChat ||
                                        operation->kind == Operation::Kind::SetMode);
    m_waiting[command.id] = {std::move(done), prepares ? std::optional(update.at) : std::nullopt};
    m_context.hub.outbox.submit(std::move(command));
}

bool CommandSubmitter::isPreparingFor(const Address &place) const
{
    return std::any_of(m_waiting.begin(), m_waiting.end(),
                       [&place](const Waiting &order) { return order.preparesFor == place; });
}

} // namespace cr::telegram
