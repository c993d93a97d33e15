#include "frontends/telegram/in/Prompts.h"

#include "base/Random.h"
#include "frontends/telegram/in/Targets.h"
#include "frontends/telegram/out/Posts.h"
#include "services/guard/Guard.h"

using namespace std::chrono_literals;

namespace cr::telegram {
namespace {

constexpr qint64 largestPicture = 10'000'000;
constexpr int attemptsToFetch = 3;

} // namespace

Prompts::Prompts(const Context &context, Replies &replies)
    : m_context(context), m_replies(replies), m_receipts(context)
{
}

Prompt Prompts::compose(Update update, const QString &chatId) const
{
    // A reply to one's own prompt may only name a chat or a window, and that prompt must not run again.
    const PostPtr earlier = m_context.posts.find(Targets::keyOfPrompt(update.at.chat, update.repliesTo));
    const bool hasFailed =
        m_context.posts.find("failure/" +
                             PromptId{m_context.bot.id, update.at, update.repliesTo}.toString()) != nullptr;
    if (earlier && !hasFailed && !update.reference.isQuote &&
        (earlier->chatId == m_context.hub.roster.resolve(chatId) || update.text.isEmpty()))
        update.reference = {};
    return promptOf(update);
}

void Prompts::send(const Update &update, const QString &chatId)
{
    const Prompt prompt = compose(update, chatId);
    // The outbox knows a prompt in the transcript by its words, so it needs some.
    const auto draft = std::make_shared<Draft>(
        Draft{update, chatId, prompt.text.isEmpty() ? QString("See the attached image.") : prompt.text});
    m_drafts.append(draft);
    for (const Picture &picture : prompt.pictures) {
        if (picture.size > largestPicture) {
            draft->failure =
                "The picture is over 10 MB, so nothing was sent. Send it as a photo, not as a file.";
            break;
        }
        const qsizetype index = draft->images.size();
        draft->images.append({QString("telegram-%1-%2.").arg(update.messageId).arg(index + 1) +
                                  picture.mimeType.section(u'/', 1),
                              picture.mimeType});
        ++draft->downloads;
        fetch(draft, picture, index, 1);
    }
    submitWhatIsReady();
}

void Prompts::fetch(const DraftPtr &draft, const Picture &picture, qsizetype index, int attempt)
{
    const auto finish = [this, draft, picture, index, attempt](const Result<QByteArray> &bytes) {
        if (!bytes && attempt < attemptsToFetch) {
            QTimer::singleShot(1s, this, [this, draft, picture, index, attempt] {
                fetch(draft, picture, index, attempt + 1);
            });
            return;
        }
        if (bytes)
            draft->images[index].bytes = *bytes;
        else
            draft->failure = "The picture could not be fetched, so nothing was sent. Send it again. (" +
                             bytes.error().message + u')';
        --draft->downloads;
        submitWhatIsReady();
    };
    m_context.api.send({"getFile", {{"file_id", picture.fileId}}, [this, finish](const Reply &reply) {
                            if (reply.isDone())
                                m_context.api.download(reply.result["file_path"].toString(), finish);
                            else
                                finish(Error{"download_failed", reply.description});
                        }});
}

void Prompts::submitWhatIsReady()
{
    while (!m_drafts.isEmpty() && m_drafts.first()->downloads == 0)
        submit(*m_drafts.takeFirst());
}

void Prompts::submit(const Draft &draft)
{
    const Update &update = draft.update;
    if (!m_context.users.allows(update.from.id))
        return;
    if (!draft.failure.isEmpty()) {
        m_replies.fail(update, draft.failure, draft.chatId);
        return;
    }
    const QString &text = draft.text;
    m_receipts.submit(update, draft.chatId, text, draft.images);
    // A list of windows or projects has kept the prompt until now.
    if (const PostPtr list = m_context.posts.holding(update.at.chat, update.messageId)) {
        list->note = {};
        m_context.posts.save(list);
    }
    if (const QString warning = m_context.guard.warningAbout(draft.chatId, text); !warning.isEmpty())
        m_context.posts.write(m_context.posts.open({"notice/" + randomToken(9), draft.chatId, update.at}),
                              {.text = "⚠️ " + Text(warning) + " If you did not mean that, send /stop.",
                               .replyTo = update.messageId},
                              Priority::Reply);
}

} // namespace cr::telegram
