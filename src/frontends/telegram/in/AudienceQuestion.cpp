#include "frontends/telegram/in/AudienceQuestion.h"

#include "base/Random.h"
#include "frontends/telegram/out/Home.h"
#include "frontends/telegram/out/Posts.h"

#include <algorithm>

namespace cr::telegram {

QString describe(const Readers &readers)
{
    if (readers.isPublic)
        return "The group is public, so anyone on Telegram can read it.";
    return (readers.strangers == 1 ? QString("1 member who is")
                                   : QString("%1 members who are").arg(readers.strangers)) +
           " not registered can read the group.";
}

AudienceQuestion::AudienceQuestion(const Handler &base) : Handler(base)
{
    connect(&m_context.audience, &Audience::changed, this, &AudienceQuestion::followHome);
}

void AudienceQuestion::ask(const Update &update, const Readers &readers)
{
    withdraw(update.at.chat);
    QJsonObject note = readers.toJson();
    note.insert("asked", update.from.id);
    note.insert("command", update.command);
    const Text text = "⚠️ " + Text::bold(describe(readers)) +
                      " They would see what your agents say and run, and your code. I post none of that here "
                      "until you agree, and keep it meanwhile.\nOr send /sync in your private chat with me.";
    m_context.posts.write(
        m_context.posts.open({.key = "audience/" + randomToken(9), .at = update.at, .note = note}),
        {.text = text,
         .keyboard = {{{"Let them read", Verb::Agree}}},
         .isLoud = true,
         .replyTo = update.messageId,
         .isForAnyone = true},
        Priority::Request, [ticket = update.ticket] {});
}

std::optional<AudienceQuestion::Agreement> AudienceQuestion::takeAnswer(const Update &tap,
                                                                        const PostPtr &post)
{
    const QJsonObject note = post->note;
    if (!openIn(tap.at.chat).contains(post)) {
        m_replies.toast(tap, "That question is over, so nothing was done. Send /sync.", true);
        return std::nullopt;
    }
    if (note["asked"].toInteger() != tap.from.id) {
        m_replies.toast(tap, "Only the user who chose this group can agree, so nothing was done.", true);
        return std::nullopt;
    }
    m_replies.toast(tap);
    return Agreement{Readers::fromJson(note), note["command"].toString()};
}

void AudienceQuestion::followHome()
{
    const qint64 home = m_context.home.chat();
    const auto readers = m_context.audience.unagreed();
    const auto isAsked = [&readers](const PostPtr &post) { return Readers::fromJson(post->note) == readers; };
    if (readers && std::ranges::none_of(openIn(home), isAsked))
        ask({.from = {m_context.home.owner()}, .at = {home}}, *readers);
    else if (!readers && m_context.audience.failure().isEmpty())
        withdraw(home);
}

void AudienceQuestion::withdraw(qint64 group)
{
    for (const PostPtr &post : openIn(group)) {
        post->note = {};
        m_context.posts.save(post);
        m_context.posts.write(post, {.isForAnyone = true}, Priority::Reply);
    }
}

QList<PostPtr> AudienceQuestion::openIn(qint64 group) const
{
    QList<PostPtr> questions = m_context.posts.withPrefix("audience/");
    questions.removeIf(
        [group](const PostPtr &post) { return post->at.chat != group || post->note.isEmpty(); });
    return questions;
}

} // namespace cr::telegram
