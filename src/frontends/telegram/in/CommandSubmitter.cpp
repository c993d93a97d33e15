#include "frontends/telegram/in/CommandSubmitter.h"

#include "services/access/pairing/DisplayName.h"

namespace cr::telegram {

Actor senderOf(const Update &update)
{
    return {Actor::Kind::TelegramUser,
            cleanName(update.from.name, QString::number(update.from.id)) + " on Telegram",
            TelegramUsers::actorIdOf(update.from.id)};
}

void CommandSubmitter::submit(const Update &update, const QString &operation, const ChatOrWindow &place,
                              const QJsonObject &arguments, const ops::Reply &done, int step)
{
    // An earlier step may have taken long enough for the user to be removed.
    if (!m_context.users.allows(update.from.id))
        return;
    const QString id = QString("telegram/%1/%2/%3").arg(m_context.bot.id).arg(update.id).arg(step);
    const bool prepares = operation == "command:new_chat" || operation == "command:set_mode";
    if (prepares)
        m_preparingFor.append(update.at);
    m_context.operations.call(operation, {senderOf(update), arguments, id, place}, this,
                              [this, prepares, at = update.at, done](const ops::Response &response) {
                                  if (prepares)
                                      m_preparingFor.removeOne(at);
                                  done(response);
                                  emit settled();
                              });
}

bool CommandSubmitter::isPreparingFor(const Address &place) const
{
    return m_preparingFor.contains(place);
}

} // namespace cr::telegram
