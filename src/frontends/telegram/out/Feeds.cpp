#include "frontends/telegram/out/Feeds.h"

#include "frontends/telegram/out/Home.h"
#include "frontends/telegram/out/Posts.h"
#include "services/alerts/FinishWatch.h"

namespace cr::telegram {

Feeds::Feeds(const Context &context) : m_context(context)
{
    connect(&context.hub.roster, &Roster::chatChanged, this, &Feeds::follow);
    connect(&context.hub.roster, &Roster::merged, this, [this](const QString &from, const QString &to) {
        m_feeds.remove(from);
        m_feeds.remove(to);
    });
    connect(&context.finishes, &FinishWatch::finished, this, &Feeds::onFinished);
    connect(&context.home, &Home::moved, this, [this] {
        m_feeds.clear();
        Feed::forgetOpenTurns(m_context.posts);
        followAll();
    });
    followAll();
}

void Feeds::include(const QString &chatId)
{
    if (const std::shared_ptr<Feed> feed = m_feeds.value(chatId))
        feed->forgetOpenTurn();
    catchUp(chatId);
    follow(chatId);
}

void Feeds::forget(const QString &chatId, qint64 telegramChat)
{
    if (telegramChat == m_context.home.chat())
        m_feeds.remove(chatId);
    m_context.posts.forgetIf([&](const Post &post) {
        return post.key.startsWith("feed/") && post.chatId == chatId && post.at.chat == telegramChat;
    });
}

void Feeds::followAll()
{
    for (const Chat &chat : m_context.hub.roster.chats())
        follow(chat.id);
}

void Feeds::follow(const QString &chatId)
{
    const bool isKnown = m_feeds.contains(chatId);
    if (m_context.home.chat() == 0 || (!isKnown && !m_context.hub.roster.chat(chatId)) ||
        m_context.hub.roster.resolve(chatId) != chatId)
        return;
    if (!isKnown)
        m_feeds.insert(chatId, std::make_shared<Feed>(m_context, chatId));
    const std::shared_ptr<Feed> feed = m_feeds.value(chatId);
    feed->see();
    schedule(chatId, feed);
}

void Feeds::onFinished(const QString &chatId, bool isSure)
{
    const std::shared_ptr<Feed> feed = m_feeds.value(chatId);
    if (!feed)
        return;
    feed->finish(isSure);
    schedule(chatId, feed);
    if (!isSure)
        catchUp(chatId);
}

void Feeds::catchUp(const QString &chatId)
{
    if (ChatSource *source = m_context.hub.roster.sourceOf({chatId}))
        source->catchUp(chatId);
}

void Feeds::schedule(const QString &chatId, const std::shared_ptr<Feed> &feed)
{
    const auto next = [this, chatId, weak = std::weak_ptr(feed)] {
        const std::shared_ptr<Feed> current = weak.lock();
        Step step = current ? current->next() : Step();
        if (current && std::holds_alternative<Finished>(step) && !m_context.hub.roster.chat(chatId))
            m_feeds.remove(chatId);
        return step;
    };
    m_context.scheduler.add({"feed/" + chatId, m_context.home.chat(), feed->priority(), next, true});
}

} // namespace cr::telegram
