#include "frontends/telegram/in/Answers.h"

#include "frontends/telegram/in/Prompt.h"
#include "frontends/telegram/out/Posts.h"
#include "frontends/telegram/out/Topics.h"

#include <algorithm>

namespace cr::telegram {

void Answers::press(const Update &tap, const PostPtr &post, const QString &handle)
{
    const auto target = targetOf(tap, post, handle);
    if (!target)
        return;
    // A refusal comes at once, and fits in the answer to the tap. Anything later needs a message.
    const auto isAnswered = std::make_shared<bool>(false);
    const QString chatId = target->request.chatId;
    m_submitter.submit(tap, "command:click_action", {}, {{"chatId", chatId}, {"selectorPath", handle}},
                       [this, tap, chatId, isAnswered](const Outcome &outcome) {
                           if (outcome.ok)
                               return;
                           if (std::exchange(*isAnswered, true))
                               m_replies.fail(tap, outcome.message, chatId);
                           else
                               m_replies.toast(tap, outcome.message, true);
                       });
    if (!std::exchange(*isAnswered, true))
        m_replies.toast(tap, target->action.label + u'…');
}

void Answers::askForText(const Update &tap, const PostPtr &post, const QString &handle)
{
    if (const auto target = targetOf(tap, post, handle)) {
        m_replies.toast(tap);
        m_replies.send(tap, {.text = "Reply to this message with your answer.", .asksForReply = true},
                       target->request.chatId, {{"answers", handle}});
    }
}

bool Answers::takeAsAnswer(const Update &update)
{
    const PostPtr post = m_context.posts.holding(update.at.chat, update.repliesTo);
    const Prompt answer = promptOf(update);
    if (!post || !answer.pictures.isEmpty())
        return false;
    const QString handle = post->note["answers"].toString(freeTextHandleOf(post->note["id"].toString()));
    if (handle.isEmpty())
        return false;
    const bool isWhole = m_context.hub.inbox.find(handle).value_or(Inbox::Target()).action.takesText();
    m_submitter.submit(
        update, "command:answer_question", {},
        {{"chatId", post->chatId}, {"selectorPath", handle}, {"text", answer.text}},
        [this, update, isWhole, chatId = post->chatId](const Outcome &outcome) {
            if (outcome.ok)
                m_replies.send(
                    update, {isWhole ? "Answered." : "Typed in. Tap Continue when all is answered."}, chatId);
            else
                m_replies.fail(update, outcome.message, chatId);
        });
    return true;
}

/// Answers the tap if there is none. Data can be forged, so it must fit the message and the topic it came
/// from.
std::optional<Inbox::Target> Answers::targetOf(const Update &tap, const PostPtr &post, const QString &handle)
{
    auto target = m_context.hub.inbox.find(handle);
    const QString shownChatId = post ? post->chatId : m_context.topics.chatIn(tap.at);
    if (target && (shownChatId == target->request.chatId || (shownChatId.isEmpty() && !post)))
        return target;

    const bool isSure = m_context.hub.roster.sourceInfo(shownChatId).isListComplete;
    m_replies.toast(tap,
                    isSure
                        ? QString("That request has changed or is gone, so nothing was clicked.")
                        : QString("Cursor is out of reach, so nothing was clicked. Try again in a moment."),
                    true);
    // A message whose sending we never heard back of has nobody else to take its buttons away.
    if (!post && isSure && !target)
        m_context.scheduler.add(
            jobOf("buttons/" + QString::number(tap.messageId), Priority::Reply,
                  {"editMessageReplyMarkup", {{"chat_id", tap.at.chat}, {"message_id", tap.messageId}}}));
    return std::nullopt;
}

/// Only if there is one such option in all, or the text could go to the wrong question.
QString Answers::freeTextHandleOf(const QString &requestId) const
{
    const QList<Request> requests = m_context.hub.inbox.requests();
    const auto request = std::ranges::find(requests, requestId, &Request::id);
    if (request == requests.end())
        return {};
    if (const auto reply = std::ranges::find_if(request->actions, &Action::takesText);
        reply != request->actions.end())
        return reply->handle;
    const Chat *chat = m_context.hub.roster.chat(request->chatId);
    if (!chat || !chat->questionnaire || request->kind != Request::Kind::Question)
        return {};
    QStringList handles;
    for (const Question &question : chat->questionnaire->questions) {
        for (const QuestionOption &option : question.options) {
            const auto action = std::ranges::find(request->actions, option.role, &Action::role);
            if (option.isFreeform && action != request->actions.end())
                handles.append(action->handle);
        }
    }
    return handles.size() == 1 ? handles.first() : QString();
}

} // namespace cr::telegram
