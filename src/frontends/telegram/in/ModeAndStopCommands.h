#pragma once

#include "frontends/telegram/in/CommandSubmitter.h"
#include "frontends/telegram/in/Prompts.h"

namespace cr::telegram {

/// The commands that change what an agent does: /stop, /mode, /model, /plan and /agent.
class ModeAndStopCommands
{
public:
    ModeAndStopCommands(const Context &context, Replies &replies, CommandSubmitter &submitter,
                        Prompts &prompts);

    void stop(const Update &update, const QString &chatId);
    /// /mode and /model.
    void offerChoices(const Update &update, const QString &chatId);
    void onChoice(const Update &tap, const PostPtr &post, const Button &button);
    /// /plan and /agent. The prompt goes only once the mode is set.
    void promptInMode(const Update &update, const QString &chatId);

private:
    Picker pickerOf(const QString &chatId, Verb verb) const;
    Content menuOf(const QString &chatId, Verb verb) const;

    const Context &m_context;
    Replies &m_replies;
    CommandSubmitter &m_submitter;
    Prompts &m_prompts;
};

} // namespace cr::telegram
