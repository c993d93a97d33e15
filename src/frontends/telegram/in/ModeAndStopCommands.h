#pragma once

#include "frontends/telegram/in/Handler.h"
#include "frontends/telegram/in/Prompts.h"

namespace cr::telegram {

/// The commands that change what an agent does: /stop, /mode, /model, /plan and /agent.
class ModeAndStopCommands : private Handler
{
public:
    ModeAndStopCommands(const Handler &base, Prompts &prompts) : Handler(base), m_prompts(prompts) {}

    void stop(const Update &update, const QString &chatId);
    /// /mode and /model.
    void offerChoices(const Update &update, const QString &chatId);
    void onChoice(const Update &tap, const PostPtr &post, const Button &button);
    /// /plan and /agent. The prompt goes only once the mode is set.
    void promptInMode(const Update &update, const QString &chatId);

private:
    Picker pickerOf(const QString &chatId, Verb verb) const;
    Content menuOf(const QString &chatId, Verb verb) const;

    Prompts &m_prompts;
};

} // namespace cr::telegram
