#include "frontends/telegram/in/StatusCommands.h"

#include "frontends/telegram/out/Cards.h"
#include "frontends/telegram/out/Home.h"
#include "frontends/telegram/out/Topics.h"
#include "model/ChatStatus.h"
#include "services/operators/Projects.h"

namespace cr::telegram {
namespace {

constexpr qsizetype maxCardsCopied = 5;

Text field(const Text &name, const QString &value)
{
    return value.isEmpty() ? Text() : Text::bold(name + ":") + " " + value;
}

} // namespace

void StatusCommands::status(const Update &update, const QString &chatId)
{
    const Hub &hub = m_context.hub;
    const SourceInfo cursor = hub.roster.defaultSource();
    const QString reach = cursor.isConnected() && hub.roster.windows().isEmpty()
                              ? QString("Chats: %1").arg(hub.roster.chats().size())
                              : QString("Windows: %1").arg(hub.roster.windows().size());
    QList<Text> lines{syncLine(update),
                      field("Cursor", cursor.isConnected() ? QString("connected")
                                                           : "not connected. " + cursor.health.detail),
                      hub.outbox.isRemotePaused() ? "Remote control is paused on the computer." : "",
                      QString("%1, topics: %2, waiting for you: %3")
                          .arg(reach)
                          .arg(m_context.topics.madeIn(m_context.home.chat()).size())
                          .arg(hub.inbox.requests().size())};
    // A group that is not the home is told no names.
    QList<Text> agents;
    int dormant = 0;
    for (const Chat &chat : m_context.home.trusts(update.at.chat) ? hub.roster.chats() : QList<Chat>()) {
        const bool isOnlyATab = chat.can(Ability::Reveal) && chat.status == AgentStatus::Unknown &&
                                chat.health.state == Health::State::Stale;
        if (isOnlyATab || chat.id == chatId)
            continue;
        if (isDormant(chat) && !m_context.topics.find(chat.id))
            ++dormant;
        else
            agents.append(field(m_context.topics.nameOf(chat.id), statusOf(chat).label));
    }
    if (dormant > 0)
        agents.append(field("Other recent chats", QString::number(dormant)));
    m_replies.send(update,
                   {.text = joined({chatLines(chatId), joined(agents, "\n"), joined(lines, "\n")}, "\n\n"),
                    .namesItsChat = true},
                   chatId);
}

void StatusCommands::inbox(const Update &update)
{
    const QList<Request> requests = m_context.hub.inbox.requests();
    const Roster &roster = m_context.hub.roster;
    Text text = requests.isEmpty() ? QString("Nothing waits for you.")
                                   : QString("Waiting for you: %1.").arg(requests.size());
    if (requests.size() > maxCardsCopied)
        text += QString(" Here are the %1 that have waited longest.").arg(maxCardsCopied);
    if (!roster.defaultSource().isListComplete)
        text = joined(
            {requests.isEmpty() ? Text() : text,
             "⚠️ Cursor, or one of its windows, is out of reach, so I cannot see all that waits. " +
                 Text(roster.defaultSource().health.detail)},
            "\n");
    m_replies.send(update, {text});
    for (const Request &request : requests.mid(0, maxCardsCopied))
        m_cards.copyTo(update.at, request);
}

Text StatusCommands::syncLine(const Update &update) const
{
    const qint64 home = m_context.home.chat();
    if (home == 0)
        return field("Sync", "off. /sync turns it on here.");
    const QString place =
        m_context.home.isGroup() ? QString("group %1").arg(home) : QString("a private chat");
    return field("Sync", home == update.at.chat ? "on, here (" + place + u')'
                                                : "on, in " + place + ". /sync moves it here.");
}

Text StatusCommands::chatLines(const QString &chatId) const
{
    if (chatId.isEmpty())
        return {};
    const Chat *chat = m_context.hub.roster.chat(chatId);
    if (!chat)
        return "This chat is not open.";
    return joined({field(m_context.topics.nameOf(chatId), statusOf(*chat).label),
                   Text::italic(chat->health.detail), field("Mode", chat->mode.currentLabel()),
                   field("Model", chat->model.currentLabel())},
                  "\n");
}

} // namespace cr::telegram
