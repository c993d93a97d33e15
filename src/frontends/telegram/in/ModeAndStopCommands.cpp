#include "frontends/telegram/in/ModeAndStopCommands.h"

#include <algorithm>

namespace cr::telegram {

void ModeAndStopCommands::stop(const Update &update, const QString &chatId)
{
    const Chat *chat = m_context.hub.roster.chat(chatId);
    const Text done = chat && chat->can(Ability::StopAtNextStep)
                          ? Text("⏹ It stops at its next step. What is under way goes on.")
                          : Text("⏹ Stopped.");
    m_submitter.submit(update, "command:stop", {chatId}, {},
                       [this, update, chatId, done](const Outcome &outcome) {
                           if (outcome.ok)
                               m_replies.send(update, {done}, chatId);
                           else
                               m_replies.fail(update, outcome.message, chatId);
                       });
}

void ModeAndStopCommands::offerChoices(const Update &update, const QString &chatId)
{
    const Verb verb = update.command == "mode" ? Verb::SetMode : Verb::SetModel;
    const QString list =
        verb == Verb::SetMode ? QString("command:list_modes") : QString("command:list_models");
    m_submitter.submit(update, list, {chatId}, {}, [this, update, chatId, verb](const Outcome &outcome) {
        Content menu = menuOf(chatId, verb);
        if (!outcome.ok)
            menu = {menu.text + "\n⚠️ The list could not be read. " + outcome.message};
        m_replies.send(update, menu, chatId);
    });
}

void ModeAndStopCommands::onChoice(const Update &tap, const PostPtr &post, const Button &button)
{
    const QList<Choice> choices = pickerOf(post->chatId, button.verb).available;
    const auto choice =
        std::ranges::find(choices, button.argument, [](const Choice &one) { return digestOf(one.id); });
    if (choice == choices.end()) {
        m_replies.toast(tap, "That list is out of date, so nothing was changed. Send the command again.",
                        true);
        return;
    }
    m_replies.toast(tap, choice->label + u'…');
    const QString what = button.verb == Verb::SetMode ? QString("mode") : QString("model");
    m_submitter.submit(tap, "command:set_" + what, {post->chatId}, {{what + "Id", choice->id}},
                       [this, tap, post, verb = button.verb](const Outcome &outcome) {
                           if (outcome.ok)
                               m_replies.rewrite(tap, post, menuOf(post->chatId, verb));
                           else
                               m_replies.fail(tap, outcome.message, post->chatId);
                       });
}

void ModeAndStopCommands::promptInMode(const Update &update, const QString &chatId)
{
    const QString &mode = update.command;
    if (m_prompts.compose(update, chatId).isEmpty()) {
        m_replies.send(
            update, {"Put the prompt after the command: " + Text::code(u'/' + mode + " add a dark theme")});
        return;
    }
    const Chat *chat = m_context.hub.roster.chat(chatId);
    if (chat && chat->inputAvailable && chat->mode.current.id.compare(mode, Qt::CaseInsensitive) == 0) {
        m_prompts.send(update, chatId);
        return;
    }
    m_submitter.submit(update, "command:set_mode", {chatId}, {{"modeId", mode}},
                       [this, update, chatId](const Outcome &outcome) {
                           if (outcome.ok)
                               m_prompts.send(update, chatId);
                           else
                               m_replies.fail(update,
                                              "The mode could not be set, so the prompt was not sent. " +
                                                  outcome.message,
                                              chatId);
                       });
}

Picker ModeAndStopCommands::pickerOf(const QString &chatId, Verb verb) const
{
    const Chat *chat = m_context.hub.roster.chat(chatId);
    if (!chat)
        return {};
    return verb == Verb::SetMode ? chat->mode : chat->model;
}

Content ModeAndStopCommands::menuOf(const QString &chatId, Verb verb) const
{
    const Picker picker = pickerOf(chatId, verb);
    QList<Button> buttons;
    for (const Choice &choice : picker.available)
        buttons.append({(choice.id == picker.current.id ? QString("✓ ") : QString()) + choice.label, verb,
                        digestOf(choice.id)});
    const QString current = picker.currentLabel();
    return {Text(verb == Verb::SetMode ? "Mode: " : "Model: ") +
                Text::bold(current.isEmpty() ? QString("unknown") : current),
            inRowsOf(2, buttons)};
}

} // namespace cr::telegram
