#include "frontends/telegram/in/ChatSelection.h"

#include "base/Random.h"
#include "frontends/telegram/out/Home.h"
#include "frontends/telegram/out/Posts.h"
#include "frontends/telegram/out/Topics.h"
#include "model/ChatStatus.h"
#include "ports/BuiltInAgent.h"
#include "services/operators/Projects.h"

#include <algorithm>

namespace cr::telegram {
namespace {
constexpr qsizetype maxChatsOffered = 30;
}

void ChatSelection::use(const Update &update)
{
    if (!update.at.isPrivate()) {
        m_replies.send(
            update,
            {"In a group each chat has its own topic; write there. /sync_all makes one for every chat."});
        return;
    }
    QList<Chat> named = m_context.hub.roster.chats();
    named.removeIf([&](const Chat &chat) {
        return !m_context.topics.nameOf(chat.id).contains(update.text, Qt::CaseInsensitive);
    });
    if (!update.text.isEmpty() && named.size() == 1)
        m_replies.send(update, choose(update.at.chat, named.first().id), named.first().id);
    else if (update.text.isEmpty())
        offerChats(update, "Which chat should your messages go to?");
    else
        offerChats(update, named.isEmpty() ? QString("No chat has that name. Choose one.")
                                           : QString("More than one chat has that name. Choose one."));
}

QList<Button> ChatSelection::chatButtons(qint64 privateChat) const
{
    QList<Chat> chats = m_context.hub.roster.chats();
    std::stable_partition(chats.begin(), chats.end(), [](const Chat &chat) {
        return chat.status != AgentStatus::Unknown && !isDormant(chat);
    });
    const QString chosen = m_targets.chosenIn(privateChat);
    QList<Button> buttons;
    for (const Chat &chat : chats.mid(0, maxChatsOffered))
        buttons.append({(chat.id == chosen ? QString("✓ ") : QString()) + m_context.topics.nameOf(chat.id),
                        Verb::Use, digestOf(chat.id)});
    return buttons;
}

void ChatSelection::offerChats(const Update &update, const QString &lead)
{
    const QList<Button> buttons = chatButtons(update.at.chat);
    if (buttons.isEmpty())
        m_replies.fail(update, "No chat is open in Cursor, so nothing was done. " +
                                   m_context.hub.roster.defaultSource().health.detail);
    else
        m_replies.send(update, {lead, inRowsOf(1, buttons)});
}

void ChatSelection::hold(const Update &update)
{
    m_held.hold(update);
    QList<Button> buttons = chatButtons(update.at.chat);
    const Text text =
        buttons.isEmpty()
            ? Text("No chat is open. This waits for the next one that you choose or start, with "
                   "/use, /new or /ask.")
            : Text("No chat is chosen. This waits, and goes to the one that you choose.");
    buttons.append({"Discard it", Verb::Discard});
    m_replies.send(update, {.text = text, .keyboard = inRowsOf(1, buttons), .isLoud = true}, {},
                   {{"held", update.id}});
}

void ChatSelection::onDiscard(const Update &tap, const PostPtr &post)
{
    if (!m_held.discard(post->note["held"].toInteger(-1))) {
        m_replies.toast(tap, "That no longer waits for a chat, so nothing was discarded.", true);
        return;
    }
    m_replies.toast(tap);
    m_replies.rewrite(tap, post, {"Discarded."});
}

void ChatSelection::onChatChosen(const Update &tap, const PostPtr &post, const QString &digest)
{
    const QList<Chat> &chats = m_context.hub.roster.chats();
    const auto chat = std::ranges::find(chats, digest, [](const Chat &one) { return digestOf(one.id); });
    if (chat == chats.end()) {
        m_replies.toast(tap, "That chat is no longer open. Send /use again.", true);
        return;
    }
    m_replies.toast(tap);
    post->chatId = chat->id;
    m_held.renew(post->note["held"].toInteger(-1), m_context.clock());
    m_replies.rewrite(tap, post, choose(tap.at.chat, QString(chat->id)));
}

Content ChatSelection::choose(qint64 privateChat, const QString &chatId)
{
    m_targets.choose(privateChat, chatId);
    return {.text = "Your messages now go to " + Text::bold(m_context.topics.nameOf(chatId)),
            .namesItsChat = true};
}

void ChatSelection::startChat(const Update &update)
{
    const Roster &roster = m_context.hub.roster;
    const auto atHand = m_targets.chatFor(update);
    m_targets.forgetChoice(update.at);
    const Chat *chat = atHand ? roster.chat(*atHand) : nullptr;
    if (chat && chat->can(Ability::NewChat)) {
        startChatIn(update, chat->windowId);
    } else if (roster.windows().size() == 1 && (!chat || chat->project == roster.windows().first().project)) {
        startChatIn(update, roster.windows().first().id);
    } else if (roster.windows().isEmpty()) {
        const SourceInfo cursor = roster.defaultSource();
        m_replies.fail(update,
                       cursor.isConnected()
                           ? QString("I cannot open a chat in this Cursor, so nothing was done. Start it at "
                                     "the desk, and it shows up here. /ask needs no Cursor.")
                           : "Cursor has no window that I can reach. " + cursor.health.detail);
    } else {
        QList<Button> buttons;
        for (const Window &window : roster.windows())
            buttons.append({window.project, Verb::NewChat, digestOf(window.id)});
        offerPlaces(update, "In which window?", buttons);
    }
}

void ChatSelection::onWindowChosen(const Update &tap, const PostPtr &post, const QString &digest)
{
    const QList<Window> &windows = m_context.hub.roster.windows();
    const Window window =
        windows.value(std::ranges::find(windows, digest, [](const Window &one) { return digestOf(one.id); }) -
                      windows.begin());
    const QString name = window.project.isEmpty() ? window.id : window.project;
    if (const auto command = takeUp(tap, post, name))
        startChatIn(*command, window.id);
}

void ChatSelection::startRun(const Update &update)
{
    const auto atHand = m_targets.chatFor(update);
    const Chat *chat = atHand ? m_context.hub.roster.chat(*atHand) : nullptr;
    const QStringList folders = m_context.agent.folders();
    m_targets.forgetChoice(update.at);
    if (chat && chat->folder.kind == Folder::Kind::Local && folders.contains(chat->folder.path)) {
        startRunIn(update, chat->folder.path);
    } else if (!chat && folders.size() == 1) {
        startRunIn(update, folders.first());
    } else if (folders.isEmpty()) {
        m_replies.fail(update, "I know no project on the computer. Open one in Cursor once, or run "
                               "cursor-remote-cli index in it.");
    } else {
        QList<Button> buttons;
        for (const QString &folder : folders)
            buttons.append({folder.section(u'/', -2), Verb::NewRun, digestOf(folder)});
        offerPlaces(update, "In which project?", buttons);
    }
}

void ChatSelection::onProjectChosen(const Update &tap, const PostPtr &post, const QString &digest)
{
    const QStringList folders = m_context.agent.folders();
    const QString folder = folders.value(std::ranges::find(folders, digest, digestOf) - folders.begin());
    if (const auto command = takeUp(tap, post, folder.section(u'/', -1)))
        startRunIn(*command, folder);
}

void ChatSelection::offerPlaces(const Update &update, const QString &question, const QList<Button> &places)
{
    m_replies.send(update, {question, inRowsOf(1, places)}, {}, promptToNote(m_prompts.compose(update, {})));
}

std::optional<Update> ChatSelection::takeUp(const Update &tap, const PostPtr &post, const QString &placeName)
{
    // The same tap comes again if a crash has cut it short.
    if (placeName.isEmpty() || !post->note.contains("prompt") ||
        post->note["takenBy"].toInteger(tap.id) != tap.id) {
        m_replies.toast(tap, "That list is out of date. Send the command again.", true);
        return std::nullopt;
    }
    m_replies.toast(tap);
    Update command = tap;
    command.messages = messagesFromNote(post->note);
    post->note.insert("takenBy", tap.id);
    m_context.posts.save(post);
    m_replies.rewrite(tap, post, {"In " + Text::bold(placeName)});
    return command;
}

void ChatSelection::startRunIn(const Update &update, const QString &folder)
{
    // With no id: an empty run does not outlast a restart, so an update that comes again needs a new one.
    m_context.operations.call("POST /api/agent/open", {senderOf(update), {{"folder", folder}}}, &m_submitter,
                              [this, update](const ops::Response &opened) {
                                  if (opened.ok)
                                      introduce(update, opened.data["chatId"].toString());
                                  else
                                      m_replies.fail(update, opened.message);
                              });
}

void ChatSelection::startChatIn(const Update &update, const QString &windowId)
{
    m_submitter.submit(
        update, "command:new_chat", {.windowId = windowId}, {},
        [this, update, windowId](const Outcome &outcome) {
            const Roster &roster = m_context.hub.roster;
            const Window *window = roster.window(windowId);
            // After a crash the outcome is an old one, and the window may show any chat by now.
            if (outcome.ok && window && roster.chat(window->activeChatId) &&
                roster.messages(window->activeChatId).isEmpty())
                introduce(update, window->activeChatId);
            else
                m_replies.fail(
                    update, outcome.ok
                                ? QString("The new chat is no longer on screen, so nothing was sent to it.")
                                : outcome.message);
        });
}

void ChatSelection::introduce(const Update &update, const QString &chatId)
{
    const auto sendPrompt = [&] {
        if (!m_prompts.compose(update, chatId).isEmpty())
            m_prompts.send(update, chatId);
    };
    // Choosing the chat sends what was held for one. That is older than the command, unless this waited for a
    // tap.
    const bool hasWaited = update.kind == Update::Kind::Tap;
    if (hasWaited)
        sendPrompt();
    if (update.at.chat == m_context.home.chat() && m_context.home.hasTopics()) {
        m_context.topics.open(chatId, [this, update, chatId](const Address &topic) {
            const QString currentId = m_context.hub.roster.resolve(chatId);
            m_context.posts.write(m_context.posts.open({"notice/" + randomToken(9), currentId, topic}),
                                  {"A new chat. Reply or write here to prompt it."}, Priority::Reply);
        });
    } else {
        m_replies.send(update, choose(update.at.chat, chatId), chatId);
    }
    if (!hasWaited)
        sendPrompt();
}

} // namespace cr::telegram
