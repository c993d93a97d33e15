#include "frontends/telegram/in/Prompts.h"

#include "base/Random.h"
#include "frontends/telegram/out/Posts.h"
#include "services/guard/Guard.h"

#include "frontends/telegram/in/CommandSubmitter.h"

#include <algorithm>

using namespace std::chrono_literals;

namespace cr::telegram {
namespace {

constexpr std::chrono::milliseconds albumComesWithin = 1'200ms;
constexpr qint64 largestPicture = 10'000'000;
constexpr int attemptsToFetch = 3;

} // namespace

Prompts::Prompts(const Context &context, Replies &replies)
    : m_context(context), m_replies(replies), m_receipts(context)
{
}

void Prompts::send(const Update &update, const QString &chatId)
{
    m_drafts.append(std::make_shared<Draft>(Draft{.chatId = chatId}));
    add(m_drafts.last(), update);
}

bool Prompts::joinAlbum(const Update &update)
{
    const auto draft = std::ranges::find_if(m_drafts, [&update](const DraftPtr &one) {
        const Update &first = one->updates.first();
        return first.album == update.album && first.at == update.at && first.from.id == update.from.id;
    });
    if (update.album.isEmpty() || draft == m_drafts.end())
        return false;
    add(DraftPtr(*draft), update);
    return true;
}

void Prompts::add(const DraftPtr &draft, const Update &update)
{
    draft->updates.append(update);
    if (!update.album.isEmpty()) {
        draft->gathering = QDeadlineTimer(albumComesWithin);
        QTimer::singleShot(albumComesWithin + 50ms, Qt::PreciseTimer, this, &Prompts::submitWhatIsReady);
    }
    if (update.picture && update.picture->size > largestPicture) {
        draft->failure = "The picture is over 10 MB, so nothing was sent. Send it as a photo, not as a file.";
    } else if (update.picture) {
        const QString &type = update.picture->mimeType;
        draft->images.append({QString("telegram-%1.").arg(update.messageId) + type.section(u'/', 1), type});
        ++draft->downloads;
        fetch(draft, *update.picture, draft->images.size() - 1, 1);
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
    while (!m_drafts.isEmpty() && m_drafts.first()->downloads == 0 &&
           m_drafts.first()->gathering.hasExpired())
        submit(*m_drafts.takeFirst());
}

void Prompts::submit(const Draft &draft)
{
    const Update &first = draft.updates.first();
    if (!m_context.users.allows(first.from.id))
        return;
    if (!draft.failure.isEmpty()) {
        m_replies.fail(first, draft.failure, draft.chatId);
        return;
    }
    QStringList texts;
    for (const Update &update : draft.updates)
        texts.append(update.text);
    texts.removeAll(QString());
    // The outbox knows a prompt in the transcript by its words, so it needs some.
    const QString text = texts.isEmpty() ? QString("See the attached image.") : texts.join("\n\n");
    m_receipts.submit(first, commandFrom(first, draft.chatId, SendPrompt{text, draft.images}));
    if (const QString warning = m_context.guard.warningAbout(draft.chatId, text); !warning.isEmpty())
        m_context.posts.write(m_context.posts.open({"notice/" + randomToken(9), draft.chatId, first.at}),
                              {.text = "⚠️ " + Text(warning) + " If you did not mean that, send /stop.",
                               .replyTo = first.messageId},
                              Priority::Reply);
}

} // namespace cr::telegram
