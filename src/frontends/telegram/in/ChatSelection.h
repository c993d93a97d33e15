#pragma once

#include "frontends/telegram/in/Handler.h"
#include "frontends/telegram/in/HeldPrompts.h"
#include "frontends/telegram/in/Prompts.h"

namespace cr::telegram {

/// /use, /new and /ask: which chat to talk to.
class ChatSelection : private Handler
{
public:
    ChatSelection(const Handler &base, Prompts &prompts, HeldPrompts &held)
        : Handler(base), m_prompts(prompts), m_held(held)
    {
    }

    /// Chooses the one chat whose name holds `update.text`, or else offers a list.
    void use(const Update &update);
    void offerChats(const Update &update, const QString &lead);
    /// Keeps a prompt until a chat is chosen, and offers the chats.
    void hold(const Update &update);
    void onDiscard(const Update &tap, const PostPtr &post);
    void onChatChosen(const Update &tap, const PostPtr &post, const QString &digest);

    /// In the window of the chat at hand, or in the only one; otherwise it asks. Any text is its first
    /// prompt.
    void startChat(const Update &update);
    void onWindowChosen(const Update &tap, const PostPtr &post, const QString &digest);
    /// The same with the built-in agent, and projects for windows.
    void startRun(const Update &update);
    void onProjectChosen(const Update &tap, const PostPtr &post, const QString &digest);

private:
    QList<Button> chatButtons(qint64 privateChat) const;
    void offerPlaces(const Update &update, const QString &question, const QList<Button> &places);
    /// The command that offerPlaces() has put off. Nothing, with a toast, if it has been taken up.
    std::optional<Update> takeUp(const Update &tap, const PostPtr &post, const QString &placeName);
    void startRunIn(const Update &update, const QString &folder);
    Content choose(qint64 privateChat, const QString &chatId);
    void startChatIn(const Update &update, const QString &windowId);
    void introduce(const Update &update, const QString &chatId);

    Prompts &m_prompts;
    HeldPrompts &m_held;
};

} // namespace cr::telegram
