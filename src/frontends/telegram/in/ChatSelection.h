#pragma once

#include "frontends/telegram/in/CommandSubmitter.h"
#include "frontends/telegram/in/Prompts.h"
#include "frontends/telegram/in/Targets.h"

namespace cr::telegram {

/// /use, /new and /ask: which chat to talk to.
class ChatSelection
{
public:
    ChatSelection(const Context &context, Replies &replies, CommandSubmitter &submitter, Targets &targets,
                  Prompts &prompts);

    /// Chooses the one chat whose name holds `update.text`, or else offers a list.
    void use(const Update &update);
    void offerChats(const Update &update, const QString &lead);
    void onChatChosen(const Update &tap, const PostPtr &post, const QString &digest);

    /// In the window of the chat at hand, or in the only one; otherwise it asks. Any text is its first
    /// prompt.
    void startChat(const Update &update);
    void onWindowChosen(const Update &tap, const PostPtr &post, const QString &digest);
    /// The same with the built-in agent, and projects for windows.
    void startRun(const Update &update);
    void onProjectChosen(const Update &tap, const PostPtr &post, const QString &digest);

private:
    void offerPlaces(const Update &update, const QString &question, const QList<Button> &places);
    /// The command that offerPlaces() has put off. Nothing, with a toast, if it has been taken up.
    std::optional<Update> takeUp(const Update &tap, const PostPtr &post, const QString &placeName);
    void startRunIn(const Update &update, const QString &folder);
    Content choose(qint64 privateChat, const QString &chatId);
    void startChatIn(const Update &update, const QString &windowId);
    void introduce(const Update &update, const QString &chatId);

    const Context &m_context;
    Replies &m_replies;
    CommandSubmitter &m_submitter;
    Targets &m_targets;
    Prompts &m_prompts;
};

} // namespace cr::telegram
