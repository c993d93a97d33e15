#include "frontends/telegram/out/Home.h"

#include "storage/KeyValueStore.h"

namespace cr::telegram {
namespace {
constexpr char homeName[] = "telegram home";
}

Home::Home(const Context &context) : m_context(context)
{
    const QStringList stored = recall(context.database, homeName).split(u' ');
    m_chat = stored.value(0).toLongLong();
    m_owner = stored.value(1).toLongLong();
    connect(&context.users, &TelegramUsers::removed, this, &Home::leaveIfOwnerIsGone);
    leaveIfOwnerIsGone();
}

void Home::moveTo(qint64 chat, qint64 owner)
{
    m_owner = owner;
    remember(m_context.database, homeName, QString("%1 %2").arg(chat).arg(owner));
    if (const qint64 before = std::exchange(m_chat, chat); before != chat)
        emit moved(before);
}

void Home::follow(qint64 migratedFrom, qint64 migratedTo)
{
    if (migratedFrom == m_chat)
        moveTo(migratedTo, m_owner);
}

void Home::leaveIfOwnerIsGone()
{
    if (m_chat != 0 && !m_context.users.allows(m_owner))
        leave();
}

} // namespace cr::telegram
